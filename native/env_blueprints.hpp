// The players of a VectorEnv who play a ring blueprint, with no call to Python.
#pragma once

#include "ring_player.hpp"

namespace feltwork::env {

struct BlueprintSeat {
    ring::Player* player = nullptr;
    int streets = 0;  // It plays so many from the first. Later ones are left to Python, which solves them.

    // One move, drawn from the blueprint's mix.
    Chips move(const ring::Line& line, const Betting& state, const int* hole, const int* board, Random& dice) const {
        const ring::Place place = player->locate(line, state);
        const ring::Mix mix = player->mix(place, board, BOARD_CARDS[state.street], hole[0], hole[1]);
        double left = dice.uniform();
        int drawn = ring::CALL_SLOT;
        for (int slot = 0; slot < place.move_count && left >= 0; ++slot)
            if (mix[slot] > 0) drawn = slot, left -= mix[slot];
        return place.moves[drawn];
    }
};

}  // namespace feltwork::env
