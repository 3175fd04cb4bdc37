// How strong a hand is for its board, as one of a few tiers.
#pragma once

#include <algorithm>
#include <vector>

#include "evaluator.hpp"

namespace feltwork {

constexpr int TIERS = 5;
// A hand is in the tier of how many of these shares of all holes it beats or ties.
constexpr double TIER_SHARES[TIERS - 1] = {0.5, 0.7, 0.85, 0.95};

// The ranks at which the tiers begin on a five-card board. Boards with the same card ranks and
// the same chance of a flush share them, so there are few enough to keep. Needs the GIL.
class Tiers {
public:
    static const Tiers& of(Hand board) {
        static std::vector<Tiers> known(SLOTS);
        const uint64_t c = board.suit(0), d = board.suit(1), h = board.suit(2), s = board.suit(3);
        const uint64_t suited = std::max<uint64_t>(std::max({c, d, h, s}) >> RANK_COUNT, 2);
        const uint64_t twice = (c & d) | (h & s) | ((c | d) & (h | s));
        const uint64_t ranks = (c | d | h | s) | (c ^ d ^ h ^ s) << 16 | twice << 32;
        const uint64_t key = (ranks & ALL_CARDS) | suited << 48;
        size_t slot = key * 0x9E3779B97F4A7C15 >> 49;
        while (known[slot].key && known[slot].key != key) slot = (slot + 1) % SLOTS;
        if (!known[slot].key) known[slot].work_out(key, board, int(suited));
        return known[slot];
    }

    int tier(Rank rank) const {
        int passed = 0;
        for (Rank start : starts) passed += rank >= start;
        return passed;
    }

private:
    static constexpr size_t SLOTS = 1 << 15;  // There are under 15,000 keys.
    static constexpr int HOLE_STRIDE = 5;     // A sample of the holes is close enough.

    void work_out(uint64_t new_key, Hand given, int suited) {
        Hand board;  // The same for every board with this key, whichever came first.
        for (int rank = RANK_COUNT - 1, others = 0; rank >= 0; --rank)
            for (int suit = 0, copies = 0; suit < SUIT_COUNT; ++suit)
                if (given.suit(suit) >> rank & 1)
                    board += Hand::of(4 * rank + (!copies++ && suited-- > 0 ? 0 : 1 + others++ % 3));
        static const std::vector<Hand> sample = [] {
            std::vector<Hand> holes;
            for (int a = 0; a < DECK_SIZE; ++a)
                for (int b = 2 * a % HOLE_STRIDE; b < a; b += HOLE_STRIDE)
                    holes.push_back(Hand::of(a) + Hand::of(b));
            return holes;
        }();
        std::vector<Hand> holes;
        std::copy_if(sample.begin(), sample.end(), std::back_inserter(holes),
                     [&](Hand hole) { return !(hole.cards() & board.cards()); });
        std::vector<Rank> ranks(holes.size());
        rank_hands(board, holes.data(), holes.size(), ranks.data());
        auto from = ranks.begin();
        for (int i = 0; i < TIERS - 1; ++i) {
            const auto at = ranks.begin() + int(TIER_SHARES[i] * double(ranks.size()));
            std::nth_element(from, at, ranks.end());
            starts[i] = *(from = at);
        }
        key = new_key;
    }

    uint64_t key = 0;
    Rank starts[TIERS - 1];
};

}  // namespace feltwork
