// The players of a VectorEnv who play a ring blueprint, with no call to Python.
#pragma once

#include "ring_player.hpp"

namespace feltwork::env {

struct BlueprintSeat {
    ring::Player* player = nullptr;
    int streets = 0;  // It plays so many from the first. Later ones are left to Python, which solves them.
};

// The betting of one table's hand so far, with a 64-bit hash of its stacks and moves.
struct HashedLine : ring::Line {
    uint64_t hash = 0;

    explicit HashedLine(const Betting& opening) : Line(opening) {
        for (int seat = 0; seat < opening.seats; ++seat) add_to_hash(stacks[seat]);
        add_to_hash(opening.pot);
    }

    void add_move(const Betting& state, Chips move) { Line::add_move(state), add_to_hash(move); }

private:
    void add_to_hash(Chips amount) { hash = Random(hash, uint64_t(amount)).next(); }
};

// Draws blueprint moves. The same lines come up at table after table, so it keeps their places.
class BlueprintMoves {
public:
    Chips draw(ring::Player& player, const HashedLine& line, const Betting& state, const int* hole, const int* board,
               Random& dice) {
        if (recent.empty()) recent.resize(SLOTS);
        Slot& kept = recent[line.hash % SLOTS];
        if (kept.hash != line.hash || kept.player != &player) kept = {line.hash, &player, player.locate(line, state)};
        const ring::Mix mix = player.mix(kept.place, board, BOARD_CARDS[state.street], hole[0], hole[1]);
        double left = dice.uniform();
        int drawn = ring::CALL_SLOT;
        for (int slot = 0; slot < kept.place.move_count && left >= 0; ++slot)
            if (mix[slot] > 0) drawn = slot, left -= mix[slot];
        return kept.place.moves[drawn];
    }

private:
    static constexpr size_t SLOTS = 1 << 14;
    struct Slot {
        uint64_t hash;
        const ring::Player* player;
        ring::Place place;
    };
    std::vector<Slot> recent;
};

}  // namespace feltwork::env
