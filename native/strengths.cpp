// All 1,326 holes at once, on each way to complete a board: against a random hole, or a given one.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <numeric>

#include "holdings.hpp"
#include "read_cards.hpp"

namespace nb = nanobind;
using namespace feltwork;

namespace {

constexpr int HOLES = DECK_SIZE * (DECK_SIZE - 1) / 2;
constexpr int OPPOSED = 990;  // The holes that are left beside one hole and a full board.
constexpr int BLOCKED = 2 * OPPOSED + 1;

// Every hole, in the order of Python's `HOLES`.
struct AllHoles {
    Hand hands[HOLES];
    std::array<int, 2> cards[HOLES];

    AllHoles() {
        for (int high = 0, at = 0; high < DECK_SIZE; ++high)
            for (int low = 0; low < high; ++low, ++at)
                hands[at] = Hand::of(high) + Hand::of(low), cards[at] = {high, low};
    }
};

// Each way to complete a board of three to five cards without those in `seen`.
std::vector<Hand> full_boards(Hand board, CardSet seen, const AllHoles& holes) {
    if (board.size() == BOARD_SIZE) return {board};
    std::vector<Hand> boards;
    const auto add = [&](Hand runout) {
        if (!(seen & runout.cards())) boards.push_back(board + runout);
    };
    if (board.size() == 3) std::for_each(holes.hands, holes.hands + HOLES, add);
    else for (int card = 0; card < DECK_SIZE; ++card) add(Hand::of(card));
    return boards;
}

// A radix sort of `order` by rank, several times quicker here than comparing.
void sort_by_rank(std::vector<int>& order, const Rank* ranks) {
    constexpr int BITS = 10, MASK = (1 << BITS) - 1;
    int sorted[HOLES];
    for (int shift = 0; shift < 3 * BITS; shift += BITS) {
        int starts[MASK + 2] = {};
        for (int hole : order) ++starts[(ranks[hole] >> shift & MASK) + 1];
        std::partial_sum(starts, starts + MASK + 1, starts);
        for (int hole : order) sorted[starts[ranks[hole] >> shift & MASK]++] = hole;
        std::copy_n(sorted, order.size(), order.begin());
    }
}

// A row for each full board: by hole, 2 for each hole that it beats and 1 for each that it ties.
void strengths(nb::handle cards,
               nb::ndarray<int32_t, nb::shape<-1, HOLES>, nb::c_contig, nb::device::cpu> out) {
    CardSet seen = 0;
    const Hand given = read_hand(cards, 3, BOARD_SIZE, seen);
    const AllHoles holes;
    const std::vector<Hand> boards = full_boards(given, seen, holes);
    if (out.shape(0) != boards.size()) throw nb::value_error("each full board needs a row");

    const nb::gil_scoped_release released;
    std::fill_n(out.data(), out.size(), BLOCKED);
    const std::vector<float> ones(HOLES, 1);
    int32_t* row = out.data();
    Holdings held;
    std::vector<int> order;
    for (Hand board : boards) {
        Rank ranks[HOLES];
        float net[HOLES];
        rank_hands(board, holes.hands, HOLES, ranks);
        order.clear(), held.cards.clear(), held.ranks.clear();
        for (int at = 0; at < HOLES; ++at)
            if (!(holes.hands[at].cards() & board.cards())) order.push_back(at);
        sort_by_rank(order, ranks);
        for (int at : order) held.cards.push_back(holes.cards[at]), held.ranks.push_back(ranks[at]);
        held.size = int(order.size());
        held.showdown(ones.data(), 1, net);
        for (int i = 0; i < held.size; ++i) row[order[i]] = int(net[i]) + OPPOSED;
        row += HOLES;
    }
}

// One hole's exact equity against each hole; 0 against those that it or the board blocks.
void equity_by_hole(nb::handle hole, nb::handle cards,
                    nb::ndarray<double, nb::shape<HOLES>, nb::c_contig, nb::device::cpu> out) {
    CardSet seen = 0;
    const Hand own = read_hand(hole, 2, 2, seen), given = read_hand(cards, 3, BOARD_SIZE, seen);

    const nb::gil_scoped_release released;
    const AllHoles holes;
    int net_wins[HOLES] = {}, showdowns[HOLES] = {};
    for (Hand board : full_boards(given, seen, holes)) {
        Rank ranks[HOLES];
        rank_hands(board, holes.hands, HOLES, ranks);
        const Rank ours = (board + own).rank();
        const CardSet taken = seen | board.cards();
        for (int at = 0; at < HOLES; ++at) {
            if (holes.hands[at].cards() & taken) continue;
            net_wins[at] += (ours > ranks[at]) - (ours < ranks[at]);
            ++showdowns[at];
        }
    }
    for (int at = 0; at < HOLES; ++at)
        out(at) = showdowns[at] ? (1 + double(net_wins[at]) / showdowns[at]) / 2 : 0;
}

}  // namespace

void bind_strengths(nb::module_& m) {
    m.def("strengths", strengths, nb::arg(), nb::arg().noconvert());
    m.def("equity_by_hole", equity_by_hole, nb::arg(), nb::arg(), nb::arg().noconvert());
    m.attr("BLOCKED_STRENGTH") = BLOCKED;
}
