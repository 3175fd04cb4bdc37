// Action translation: between the sizes of bet in a blueprint and those at the table.
#pragma once

#include "betting.hpp"

namespace feltwork {

// A move is the total that it raises to, or one of these.
constexpr Chips FOLD_MOVE = -1, CALL_MOVE = 0;

// The chance that a size between two known ones is taken for the lower.
// This is the pseudo-harmonic mapping of Ganzfried and Sandholm (2013).
inline double pseudo_harmonic(double size, double low, double high) {
    return (high - size) * (1 + low) / ((high - low) * (1 + size));
}

// The largest raise that means anything: more than the opponent has would come back.
inline Chips largest_raise(const Betting& state) {
    return std::min(state.max_raise(), std::max(state.cover(state.turn), state.min_raise()));
}

// What a raise to this total adds to a call, in pots after that call.
inline double in_pots(const Betting& state, Chips total) {
    const Chips owed = state.to_call(), added = std::min(total, state.cover(state.turn)) - state.bet[state.turn];
    return double(added - owed) / double(state.pot + owed);
}

// The legal move that stands for one of a blueprint's. Its size is in pots: below zero for a fold,
// and zero for a call. `all_in` is for the last raise of its node.
inline Chips legal_move(const Betting& state, double size, bool all_in) {
    constexpr double DEEPER = 1.7;       // The all-in is a real one unless the real one is so many times as large.
    constexpr double NEARLY_ALL = 0.75;  // Of what is behind.
    constexpr double ROUNDING = 1e-6;    // A file's 0.9 is a little less, and would lose a chip.
    if (size < 0 && state.to_call()) return FOLD_MOVE;
    if (size <= 0 || !state.can_raise()) return CALL_MOVE;
    const Chips most = largest_raise(state), total = state.pot_raise(size + ROUNDING);
    if (all_in && in_pots(state, most) < DEEPER * size) return most;
    return double(total) > double(state.high) + NEARLY_ALL * double(most - state.high) ? most : total;
}

}  // namespace feltwork
