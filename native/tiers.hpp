// How strong a hand is for its board, as one of a few tiers.
#pragma once

#include <algorithm>
#include <vector>

#include "evaluator.hpp"

namespace feltwork {

// A hand's tier is how many of these percentages of all holes it beats or ties. Boards with the
// same card ranks and the same chance of a flush share their tiers, so all of them can be cached.
template <int... PERCENTS> class Tiers {
public:
    static constexpr int COUNT = sizeof...(PERCENTS) + 1;

    static const Tiers& of(Hand board) {
        static thread_local std::vector<Tiers> cache(SLOTS);
        Tiers* known = cache.data();
        // The key: the ranks held at all, an odd number of times and at least twice; the longest
        // suit; and the board's size. It indexes a hash table with linear probing.
        const uint64_t c = board.suit(0), d = board.suit(1), h = board.suit(2), s = board.suit(3);
        const uint64_t suited = std::max<uint64_t>(std::max({c, d, h, s}) >> RANK_COUNT, 2);
        const uint64_t twice = (c & d) | (h & s) | ((c | d) & (h | s));
        const uint64_t ranks = (c | d | h | s) | (c ^ d ^ h ^ s) << 16 | twice << 32;
        const uint64_t key = (ranks & ALL_CARDS) | suited << 48 | uint64_t(board.size()) << 52;
        size_t slot = key * 0x9E3779B97F4A7C15 >> 49;
        while (known[slot].key && known[slot].key != key) slot = (slot + 1) % SLOTS;
        if (!known[slot].key) known[slot].find_thresholds(key, board, int(suited));
        return known[slot];
    }

    int tier(Rank rank) const {
        int passed = 0;
        for (Rank threshold : thresholds) passed += rank >= threshold;
        return passed;
    }

private:
    static constexpr size_t SLOTS = 1 << 15;  // Boards of 3 to 5 cards have under 24,000 keys.
    static constexpr int HOLE_STRIDE = 5;     // A sample of the holes is close enough.

    void find_thresholds(uint64_t new_key, Hand given, int suited) {
        Hand board;  // The same for every board with this key, whichever came first.
        for (int rank = RANK_COUNT - 1, others = 0; rank >= 0; --rank)
            for (int suit = 0, copies = 0; suit < SUIT_COUNT; ++suit)
                if (given.suit(suit) >> rank & 1) {
                    // The highest ranks get the flush suit, and the rest take turns in the others.
                    const bool in_flush_suit = copies++ == 0 && suited-- > 0;
                    board += Hand::of(4 * rank + (in_flush_suit ? 0 : 1 + others++ % 3));
                }
        Hand holes[DECK_SIZE * DECK_SIZE / HOLE_STRIDE];
        Rank ranks[std::size(holes)];
        int count = 0;
        for (int a = 0; a < DECK_SIZE; ++a)
            for (int b = 2 * a % HOLE_STRIDE; b < a; b += HOLE_STRIDE) {
                holes[count] = Hand::of(a) + Hand::of(b);
                count += !(holes[count].cards() & board.cards());
            }
        rank_hands(board, holes, count, ranks, board.size() + 2);
        Rank *from = ranks, *threshold = thresholds;
        for (int percent : {PERCENTS...}) {
            Rank* at = ranks + percent * count / 100;
            std::nth_element(from, at, ranks + count);
            *threshold++ = *(from = at);
        }
        key = new_key;
    }

    uint64_t key = 0;
    Rank thresholds[COUNT - 1];
};

}  // namespace feltwork
