// A menu of actions: fold, call, and raises by shares of the pot.
#pragma once

#include <cmath>
#include <vector>

#include "translation.hpp"

namespace feltwork::env {

constexpr Chips MASKED = -2;  // in place of a move

struct Menu {
    std::vector<double> shares;  // 0 is the smallest raise, and infinity the largest

    size_t size() const { return 2 + shares.size(); }

    // The move behind each action. Of raises to one total only the first is open, or "all-in" if it is one.
    void list_moves(const Betting& state, Chips* moves) const {
        moves[0] = state.to_call() ? FOLD_MOVE : MASKED, moves[1] = CALL_MOVE;
        Chips* const raises = moves + 2;
        std::fill_n(raises, shares.size(), MASKED);
        if (!state.can_raise()) return;
        const Chips all_in = state.bet[state.turn] + state.stack[state.turn];
        for (size_t i = 0; i < shares.size(); ++i) {
            const Chips total = state.pot_raise(shares[i]);
            Chips* const same = std::find(raises, raises + i, total);
            if (same == raises + i) raises[i] = total;
            else if (total == all_in && std::isinf(shares[i])) *same = MASKED, raises[i] = total;
        }
    }
};

inline bool is_legal_move(const Betting& state, Chips move) {
    if (state.turn < 0) return false;
    if (move <= CALL_MOVE) return move == CALL_MOVE || (move == FOLD_MOVE && state.to_call());
    return state.can_raise() && move >= state.min_raise() && move <= state.max_raise();
}

inline void play_move(Betting& state, Chips move) {
    if (move == FOLD_MOVE) state.fold();
    else if (move == CALL_MOVE) state.call();
    else state.raise_to(move);
}

}  // namespace feltwork::env
