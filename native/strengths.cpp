// All 1,326 holes at once, on each way to complete a board: against a random hole, or a given one.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/vector.h>

#include "holdings.hpp"
#include "lanes.hpp"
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

// By hole: 2 for each hole that it beats and 1 for each that it ties, or BLOCKED.
void strengths_on(Hand board, const AllHoles& holes, int16_t* out) {
    Rank ranks[HOLES];
    int16_t order[HOLES], with_card[DECK_SIZE] = {};
    rank_hands(board, holes.hands, HOLES, ranks);
    int count = 0;
    for (int at = 0; at < HOLES; ++at) {
        order[count] = int16_t(at), out[at] = BLOCKED;
        count += !(holes.hands[at].cards() & board.cards());
    }
    sort_by_rank(order, count, ranks);
    const auto sharing = [&](int i) { return with_card[holes.cards[order[i]][0]] + with_card[holes.cards[order[i]][1]]; };
    for (int first = 0, end = 0; first < count; first = end) {
        for (; end < count && ranks[order[end]] == ranks[order[first]]; ++end) out[order[end]] = int16_t(first - sharing(end));
        for (int i = first; i < end; ++i) ++with_card[holes.cards[order[i]][0]], ++with_card[holes.cards[order[i]][1]];
        for (int i = first; i < end; ++i) out[order[i]] += int16_t(end - sharing(i) + 1);  // It shares both cards with itself.
    }
}

// Sorts each column, by Batcher's merge exchange. Whole rows are compared, which vectorises.
TUNED void sort_columns(int16_t* table, int rows) {
    for (int p = 1; p < rows; p *= 2)
        for (int k = p; k > 0; k /= 2)
            for (int j = k % p; j + k < rows; j += 2 * k)
                for (int i = j; i < std::min(j + k, rows - k); ++i) {
                    if (i / (2 * p) != (i + k) / (2 * p)) continue;
                    int16_t *__restrict low = table + i * HOLES, *__restrict high = low + k * HOLES;
                    for (int at = 0; at < HOLES; ++at) {
                        const int16_t a = low[at], b = high[at];
                        low[at] = std::min(a, b), high[at] = std::max(a, b);
                    }
                }
}

// Each hole's strengths on the full boards, from its worst board to its best, are cut at `edges`.
// `out` gets the mean of `worths[strength]` over each slice, rounded down.
void strength_profiles(nb::handle cards, nb::ndarray<const int32_t, nb::shape<BLOCKED + 1>, nb::c_contig, nb::device::cpu> worths,
                       const std::vector<int>& edges,
                       nb::ndarray<float, nb::shape<HOLES, -1>, nb::c_contig, nb::device::cpu> out) {
    CardSet seen = 0;
    const Hand given = read_hand(cards, 3, BOARD_SIZE, seen);
    static const AllHoles holes;
    const std::vector<Hand> boards = full_boards(given, seen, holes);
    const size_t slices = out.shape(1);
    if (edges.size() != slices + 1 || edges[0] < 0 || size_t(edges.back()) > boards.size() ||
        std::adjacent_find(edges.begin(), edges.end(), std::greater_equal<>()) != edges.end())
        throw nb::value_error("the edges must rise within the boards, one more than the slices");

    const nb::gil_scoped_release released;
    std::vector<int16_t> table(boards.size() * HOLES);
    for (size_t row = 0; row < boards.size(); ++row) strengths_on(boards[row], holes, &table[row * HOLES]);
    sort_columns(table.data(), int(boards.size()));
    for (size_t slice = 0; slice < slices; ++slice) {
        int32_t sums[HOLES] = {};
        for (int row = edges[slice]; row < edges[slice + 1]; ++row)
            for (int at = 0; at < HOLES; ++at) sums[at] += worths.data()[table[row * HOLES + at]];
        for (int at = 0; at < HOLES; ++at) out(at, slice) = float(sums[at] / (edges[slice + 1] - edges[slice]));
    }
}

// One hole's strengths on each river, from the worst to the best.
std::vector<int> turn_strengths(nb::handle hole, nb::handle cards) {
    CardSet seen = 0;
    const Hand own = read_hand(hole, 2, 2, seen), turn = read_hand(cards, 4, 4, seen);
    static const AllHoles holes;
    Hand others[HOLES];
    int count = 0;
    for (const Hand& other : holes.hands) others[count] = other, count += !(other.cards() & seen);
    std::vector<int> strengths;
    for (int card = 0; card < DECK_SIZE; ++card) {
        const Hand river = Hand::of(card);
        if (river.cards() & seen) continue;
        Rank ranks[HOLES];
        rank_hands(turn + river, others, count, ranks);
        const Rank ours = (turn + river + own).rank();
        int strength = 0;
        for (int at = 0; at < count; ++at)
            strength += !(others[at].cards() & river.cards()) * ((ours > ranks[at]) + (ours >= ranks[at]));
        strengths.push_back(strength);
    }
    std::sort(strengths.begin(), strengths.end());
    return strengths;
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
    m.def("strength_profiles", strength_profiles, nb::arg(), nb::arg(), nb::arg(), nb::arg().noconvert());
    m.def("turn_strengths", turn_strengths);
    m.def("equity_by_hole", equity_by_hole, nb::arg(), nb::arg(), nb::arg().noconvert());
    m.attr("BLOCKED_STRENGTH") = BLOCKED;
}
