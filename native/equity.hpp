// Equity between ranges. A job is cut into parts that may run on any thread, in any order.
#pragma once

#include <vector>

#include "evaluator.hpp"

namespace feltwork {

constexpr int HOLE_COUNT = 1326;  // Cards high > low are hole high * (high - 1) / 2 + low.

struct WeightedHole {
    Hand hand;
    double weight;
};

// The ranges, less the holes that the board, the dead cards and others' known holes rule out.
struct Spot {
    // `weights` has a row of HOLE_COUNT for each player. `seen` is the board and the dead cards.
    Spot(const double* weights, int players, Hand board, CardSet seen);

    int players;
    Hand board;
    CardSet seen;
    std::vector<WeightedHole> ranges[MAX_PLAYERS];  // In order of Hand::bits, with weights of at most 1.
};

// Sums over showdowns, each counted by its weight.
struct Tally {
    struct Player {
        double wins = 0, ties = 0, share = 0, share_squared = 0;
    };
    double showdowns = 0, weight = 0;
    Player players[MAX_PLAYERS];
};

// Plays every board for each matchup: one hole from each range.
class Enumerator {
public:
    explicit Enumerator(const Spot& spot);

    // Matchups are numbered in mixed radix, a digit for each range, with those that clash left in.
    Tally tally(uint64_t first, uint64_t count) const;

private:
    Spot spot;
    // After the flop: for each player, each hole's rank on each way to finish the board.
    size_t runouts = 0;
    std::vector<Rank> ranks[MAX_PLAYERS];
};

// Rejection sampling. A deal in which two holes clash is rejected whole, since drawing only the
// later hole again would favour the earlier player's blockers.
class Sampler {
public:
    explicit Sampler(const Spot& spot);

    // Stops short of `trials` only when it has rejected `redeals` deals.
    Tally tally(uint64_t seed, uint64_t stream, int trials, int redeals) const;

private:
    // Walker's alias method: a uniform draw picks a slot, and a second one of its two holes.
    struct Slot {
        Hand holes[2];
        uint32_t threshold;
    };
    struct Seat {
        int player;
        std::vector<Slot> slots;
    };
    static std::vector<Slot> make_slots(const std::vector<WeightedHole>& range);

    Spot spot;
    std::vector<Seat> drawn;   // Players whose hole comes from their range, narrowest first.
    std::vector<int> any_two;  // Players who take any cards that are left, and so never clash.
    std::vector<Hand> singles, pairs;  // Of the cards that are neither seen nor in a known hole.
};

}  // namespace feltwork
