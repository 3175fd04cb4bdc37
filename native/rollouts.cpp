// Looking ahead from one seat's view: showdowns against ranges, and whole hands played out.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/vector.h>

#include "bind_arguments.hpp"
#include "buckets.hpp"
#include "dealer.hpp"
#include "read_cards.hpp"

namespace nb = nanobind;
using namespace feltwork;

namespace {

enum Move { FOLD_MOVE, CALL_MOVE, FIRST_RAISE };  // The columns of a policy.
constexpr int RAISE_SIZES = 3, MOVES = FIRST_RAISE + RAISE_SIZES;
constexpr int WAR_RAISES = 4;  // After so many on a street, the next raise is the largest.
constexpr int MOST_RAISES = 50;  // Limit without a cap or stacks could go on for ever.

using Policy = Array<const float, -1, BUCKETS, MOVES>;

Dealer make_dealer(nb::handle hole, nb::handle board, Array<const double, -1, HOLE_COUNT> ranges,
                   uint64_t seed) {
    CardSet seen = 0;
    const Hand own = read_hand(hole, 2, 2, seen);
    std::vector<Hand> cards;
    read_cards(board, 0, BOARD_SIZE, seen, [&](Hand card) { cards.push_back(card); });
    require(cards.empty() || cards.size() >= 3, "a board has 0, 3, 4 or 5 cards");
    require(ranges.shape(0) >= 1 && ranges.shape(0) < MAX_PLAYERS, "there are 1 to 9 opponents");
    const auto is_own = [&](const Hole& each) { return each.hand.bits == own.bits; };
    return {*std::find_if(ALL_HOLES.begin(), ALL_HOLES.end(), is_own), cards, ranges.data(),
            int(ranges.shape(0)), seed};
}

// Before the flop, pairs rank above the rest, and then the higher cards do.
Rank rank_on(const Hole& hole, Hand board) {
    if (board.bits) return (hole.hand + board).rank();
    const int high = hole.high / 4, low = hole.low / 4;
    return (high == low) << 8 | high << 4 | low;
}

// The seat's share of the pot on the board of this size.
double share(const Dealer& dealer, int size) {
    const Rank own = rank_on(*dealer.holes[0], dealer.boards[size]);
    int winners = 1;
    for (int p = 1; p < dealer.players; ++p) {
        const Rank other = rank_on(*dealer.holes[p], dealer.boards[size]);
        if (other > own) return 0;
        winners += other == own;
    }
    return 1.0 / winners;
}

// Means of the share now, the share at the end, and their product.
std::array<double, 3> showdowns(Dealer& dealer, int trials) {
    require(trials > 0, "there must be a trial");
    std::array<double, 3> sums{};
    for (int i = 0; i < trials; ++i) {
        dealer.deal();
        const double now = share(dealer, dealer.known), end = share(dealer, BOARD_SIZE);
        sums[0] += now, sums[1] += end, sums[2] += now * end;
    }
    for (double& sum : sums) sum /= trials;
    return sums;
}

// One deal, played out from each of several states. A seat's move depends on the betting, its own
// hole, the board so far and its random numbers, which are the same in each branch.
class Rollout {
public:
    Rollout(Dealer& dealer_, const PerSeat<int>& player_)
        : dealer(dealer_), player(player_), random(dealer.fresh_seed()) {
        dealer.deal();
        for (auto& row : buckets) std::fill_n(row, STREETS, -1);
    }

    Chips play(Betting state, int seat, const int32_t* rows, const std::vector<Policy>& policies,
               const std::array<double, RAISE_SIZES>& sizes) {
        int turns[MAX_SEATS][STREETS] = {};
        while (state.turn >= 0 && Betting::has(state.live, seat)) {
            const int p = player[state.turn], street = state.street;
            const size_t row = size_t(rows[context(state)]) * BUCKETS + bucket_of(p, street);
            const float* odds = policies[p].data() + row * MOVES;
            // Common random numbers: a seat's nth move on a street gets the same draw in each branch.
            const int draw_number = (turns[p][street]++ * STREETS + street) * MAX_SEATS + p;
            float draw = float(random.uniform_at(draw_number));
            int move = 0;
            for (int i = 0; i < MOVES - 1; ++i) move += (draw -= odds[i]) >= 0;
            if (state.raises >= MOST_RAISES) move = std::min<int>(move, CALL_MOVE);
            if (move == FOLD_MOVE && state.to_call()) state.fold();
            else if (move < FIRST_RAISE || !state.can_raise()) state.call();
            else if (state.raises >= WAR_RAISES) state.raise_to(state.max_raise());
            else state.raise_to(state.pot_raise(sizes[move - FIRST_RAISE]));
        }
        if (!Betting::has(state.live, seat)) return state.stack[seat];
        int showdown[MAX_SEATS] = {};
        for (int s = 0; s < state.seats && Betting::several(state.live); ++s)
            if (Betting::has(state.live, s)) showdown[s] = rank_of(player[s], STREETS - 1);
        return state.stack[seat] + state.winnings(showdown)[seat];
    }

private:
    Rank rank_of(int p, int street) {
        Rank& rank = ranks[p][street];
        return rank ? rank : rank = rank_on(*dealer.holes[p], dealer.boards[BOARD_CARDS[street]]);
    }

    int bucket_of(int p, int street) {
        const Hole& hole = *dealer.holes[p];
        if (street == 0) return preflop_bucket(hole.high, hole.low);
        const Hand board = dealer.boards[BOARD_CARDS[street]];
        if (!tiers[street]) tiers[street] = &BucketTiers::of(board);
        int& known = buckets[p][street];
        return known >= 0 ? known : known = bucket(hole.hand, board, rank_of(p, street), *tiers[street]);
    }

    Dealer& dealer;
    const PerSeat<int>& player;
    const Random random;
    const BucketTiers* tiers[STREETS] = {};
    Rank ranks[MAX_SEATS][STREETS] = {};
    int buckets[MAX_SEATS][STREETS];
};

// `seats` and `policies` are in the dealer's order, and `rows` gives each context's row of a policy.
// Fills `out` with the seat's finishing stacks.
void roll_out(Dealer& dealer, const std::vector<int>& seats, Array<const int32_t, CONTEXTS> rows,
              const std::vector<Policy>& policies,
              std::array<double, RAISE_SIZES> sizes, const std::vector<Betting>& starts,
              Array<double, -1, -1> out) {
    require(seats.size() == size_t(dealer.players) && policies.size() == seats.size(),
            "each player needs a seat and a policy");
    require(out.shape(0) == starts.size(), "each start needs a row");
    const auto [lowest, highest] = std::minmax_element(rows.data(), rows.data() + CONTEXTS);
    for (const Policy& policy : policies)
        require(*lowest >= 0 && size_t(*highest) < policy.shape(0), "a context has no row");
    for (double size : sizes) require(size >= 0 && size <= 1e6, "a raise size is out of range");
    PerSeat<int> player{};
    unsigned seated = 0;
    for (int p = 0; p < dealer.players; ++p) {
        require(seats[p] >= 0 && seats[p] < MAX_SEATS, "no such seat");
        player[seats[p]] = p;
        seated |= 1u << seats[p];
    }
    for (const Betting& start : starts)
        require(!(start.live & ~seated), "a seat that is still in has no range");
    nb::gil_scoped_release released;
    for (size_t trial = 0; trial < out.shape(1); ++trial) {
        Rollout rollout(dealer, player);
        for (size_t i = 0; i < starts.size(); ++i)
            out(i, trial) = double(rollout.play(starts[i], seats[0], rows.data(), policies, sizes));
    }
}

// Each hole's rank and bucket on a board. Both are 0 for a hole that the board blocks.
void read_board(nb::handle cards, Array<int32_t, 2, HOLE_COUNT> out) {
    CardSet seen = 0;
    const Hand board = read_hand(cards, 3, BOARD_SIZE, seen);
    const auto& tiers = BucketTiers::of(board);
    for (int i = 0; i < HOLE_COUNT; ++i) {
        const Hand hole = ALL_HOLES[i].hand;
        out(0, i) = hole.cards() & seen ? 0 : (hole + board).rank();
        out(1, i) = out(0, i) ? bucket(hole, board, out(0, i), tiers) : 0;
    }
}

}  // namespace

void bind_rollouts(nb::module_& m) {
    const auto in = nb::arg();
    const auto out = nb::arg().noconvert();
    m.attr("CONTEXT_SHAPE") = nb::make_tuple(STREETS, RAISE_COUNTS, PRICES, OPPONENT_CLASSES);
    m.attr("WAR_RAISES") = WAR_RAISES;
    m.attr("BUCKET_SHAPE") = nb::make_tuple(BucketTiers::COUNT, int(DRAWS));
    m.def("read_board", read_board, in, out);
    m.def("rollout_context", [](const Betting& state) {
        require(state.turn >= 0, "the betting is over");
        return context(state);
    });
    nb::class_<Dealer>(m, "Dealer", nb::is_final())
        .def(nb::new_(&make_dealer))
        .def("showdowns", showdowns, nb::call_guard<nb::gil_scoped_release>())
        .def("roll_out", roll_out, in, in, in, in, in, out);
}
