// One round of betting in a few numbers, by which a real spot finds its like in a ring blueprint.
// The blueprint's nodes and the spots at the table are described by the same functions. A spot on
// the tree is at distance zero from its node, and any other spot has a nearest one.
#pragma once

#include <cmath>

#include "betting.hpp"

namespace feltwork::ring {

enum LastMove { WAITING, PASSIVE, CALLED, RAISED };                             // PASSIVE: a limp or a check
enum Position { BIG_BLIND, SMALL_BLIND, BUTTON, CUTOFF, HIJACK, UNDER_THE_GUN };  // from the last to act
constexpr int NOBODY = -1;
constexpr int MOST_PLAYERS = 4;  // on a blueprint's flop
constexpr int MOST_RAISES = 5;   // that tell spots apart
constexpr double BLINDS_BB = 1.5;

// A decision, but for the size of the bet that it faces. Each weight is what a difference of 1 in
// its field adds to the distance between two spots.
enum SpotField {
    OWES, IS_RAISED, RAISES, POSITION, OWN_LAST_MOVE, RAISER_POSITION, ACTS_AFTER_RAISER, EARLIER_RAISER_POSITION,
    OPPONENTS_ENTERED, OPPONENTS_WAITING, MEAN_ENTERED_POSITION, LOG_EARLIER_LEVEL, SPOT_FIELDS
};
using Spot = std::array<float, SPOT_FIELDS>;
constexpr Spot SPOT_WEIGHTS{100, 100, 3, 1.5, 1, 0.6, 2, 0.3, 1.2, 0.3, 0.05, 1.5};

// These two have the fields of their namesakes in solvers/abstraction/betting_round.py.
using PotKind = std::array<int, 6>;
using StreetStart = std::array<float, 7>;

inline int count_of(unsigned seats) { return __builtin_popcount(seats); }

// The seat's place in the order of play.
inline int place_among(unsigned seats, int seat) {
    const int before = seat == NOBODY ? 0 : count_of(seats & ((1u << seat) - 1));
    return std::min(before, std::min(count_of(seats), MOST_PLAYERS) - 1);
}

// The big blind of a game with only the usual blinds, and a starting pot like this one's.
inline double unit_of(const Betting& opening) {
    return std::max({double(opening.pot) / BLINDS_BB, double(opening.rules.bring_in), 1.0});
}

// The bet, in pots, that would offer these pot odds to a single opponent.
inline double size_faced(const Betting& state) {
    const double odds = std::min(state.call_odds(), 0.4995);
    return odds / (1 - 2 * odds);
}

// At the start of a street: what the seat can bet, over the pot.
inline double log_depth(const Betting& state, int seat) {
    const bool limit = state.rules.structure == Structure::Limit;
    const Chips most = limit ? state.raise_size : std::min(state.stack[seat], state.cover(seat));
    return std::log2(double(std::max<Chips>(most, 1)) / double(std::max<Chips>(state.pot, 1)));
}

// The moves of one street so far.
struct Round {
    PerSeat<double> positions{};
    PerSeat<int> moves{};
    double unit;  // Chips: a big blind with its share of the antes, or the pot as the street began.
    int raises = 0, raiser = NOBODY, earlier_raiser = NOBODY;
    Chips level = 0, earlier_level = 0;  // What those two raised to.
    unsigned limpers = 0;

    // Before the flop, the last forced bet counts as the big blind, and others as small ones.
    // Later, a position counts the players behind, as if at most three were.
    explicit Round(const Betting& start) {
        if (start.street == 0) {
            unit = unit_of(start);
            for (int behind = 1, unforced = BUTTON; behind < start.seats; ++behind) {
                const int seat = (start.rules.first[0] + start.seats - 1 - behind) % start.seats;
                const bool forced = start.bet[seat] || behind == SMALL_BLIND;
                positions[seat] = forced ? int(SMALL_BLIND) : std::max(unforced++, behind);
            }
            return;
        }
        const unsigned seats = start.live & start.with_chips;
        const double scale = std::min(1.0, double(MOST_PLAYERS - 1) / std::max(count_of(seats) - 1, 1));
        unit = double(std::max<Chips>(start.pot, 1));
        for (int seat = 0; seat < start.seats; ++seat) positions[seat] = scale * count_of(seats >> (seat + 1));
    }

    // Adds the move that led to `state`, which may have ended the street.
    void add_move(const Betting& state) {
        const auto& last = state.last;
        if (last.move == Move::Fold) return;
        if (last.move == Move::Bet || last.move == Move::Raise) {
            moves[last.seat] = RAISED, ++raises;
            earlier_raiser = raiser, raiser = last.seat;
            earlier_level = level, level = last.to;
            return;
        }
        moves[last.seat] = raises ? CALLED : PASSIVE;
        if (!raises && last.added) limpers |= 1u << last.seat;
    }

    // The seats that have acted and not folded.
    unsigned entered(const Betting& state) const {
        unsigned seats = 0;
        for (int seat = 0; seat < state.seats; ++seat) seats |= unsigned(moves[seat] != WAITING) << seat;
        return seats & state.live;
    }

    Spot spot(const Betting& state) const {
        const int seat = state.turn;
        const unsigned others = entered(state) & ~(1u << seat);
        double position_sum = 0;
        for (unsigned left = others; left; left &= left - 1) position_sum += positions[__builtin_ctz(left)];
        const double raised_from = std::max(double(earlier_level) / unit, state.street ? 0.25 : 1);
        Spot spot;
        spot[OWES] = state.to_call() > 0;
        spot[IS_RAISED] = raises > 0;
        spot[RAISES] = float(std::min(raises, MOST_RAISES));
        spot[POSITION] = float(positions[seat]);
        spot[OWN_LAST_MOVE] = float(moves[seat]);
        spot[RAISER_POSITION] = raises ? float(positions[raiser]) : 0;
        spot[ACTS_AFTER_RAISER] = raises > 0 && seat > raiser;
        spot[EARLIER_RAISER_POSITION] = raises > 1 ? float(positions[earlier_raiser]) : 0;
        spot[OPPONENTS_ENTERED] = float(count_of(others));
        spot[OPPONENTS_WAITING] = float(count_of(state.live) - 1 - count_of(others));
        spot[MEAN_ENTERED_POSITION] = others ? float(position_sum / count_of(others)) : 0;
        spot[LOG_EARLIER_LEVEL] = raised_from == 1 ? 0 : float(std::log2(raised_from));
        return spot;
    }

    // For a finished first round. `seats`, two or more, are those who can bet on the flop.
    PotKind pot_kind(unsigned seats) const {
        const int players = count_of(seats), raised = std::min(raises, 3), aggressor = place_among(seats, raiser);
        if (players >= MOST_PLAYERS) return {MOST_PLAYERS, std::min(raised, 1), 0, 0, 0, 0};
        if (players > 2) return {players, std::min(raised, 2), aggressor, 0, 0, 0};
        const int two[] = {__builtin_ctz(seats), 31 - __builtin_clz(seats)};
        const int early = std::min<int>(std::max(positions[two[0]], positions[two[1]]), HIJACK);
        const int late = std::min<int>(std::min(positions[two[0]], positions[two[1]]), BUTTON);
        const bool limped = raised == 1 && Betting::has(limpers, two[1 - aggressor]);
        if (raised == 0 || limped) return {2, raised, aggressor, limped, early <= SMALL_BLIND ? early : CUTOFF, 0};
        if (raised == 1) return {2, 1, aggressor, 0, late == SMALL_BLIND ? CUTOFF : early, late};
        return {2, raised, aggressor, 0, raised == 3 && early != HIJACK ? BUTTON : early, 0};
    }

    // For a finished round after the flop: whether someone bet, who did so last, and whether it was a raise.
    std::array<int, 3> summary(unsigned seats) const {
        return {std::min(raises, 1), place_among(seats, raiser), raises > 1};
    }
};

}  // namespace feltwork::ring
