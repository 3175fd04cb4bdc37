// The card abstraction of the ring blueprints: a hole's bucket is its draw, and how much of a
// reference range is ahead of it as the cards lie.
#pragma once

#include <algorithm>
#include <cmath>

#include "buckets.hpp"
#include "dealer.hpp"
#include "holdings.hpp"

namespace feltwork::ring {

constexpr int CLASSES = RANK_COUNT * RANK_COUNT;  // of starting hands
constexpr int FLOP = 0, TURN = 1, RIVER = 2;
constexpr int WIDTHS[] = {80, 64, 40};  // buckets on the flop, the turn and the river

enum DrawKind { NONE, GUTSHOT, OPEN_ENDED, FLUSH_DRAW, HIGH_FLUSH_DRAW, COMBO_DRAW, BACKDOOR_FLUSH };
// Each kind of draw has its own run of buckets, the weakest first. Only flops have the last.
constexpr int FIRST_BUCKETS[] = {0, 26, 33, 40, 50, 57, 64, 80};

inline constexpr auto HOLE_CLASSES = [] {
    std::array<uint8_t, HOLE_COUNT> classes{};
    for (int i = 0; i < HOLE_COUNT; ++i) classes[i] = preflop_bucket(ALL_HOLES[i].high, ALL_HOLES[i].low);
    return classes;
}();

inline constexpr auto HOLE_HANDS = [] {
    std::array<Hand, HOLE_COUNT> hands{};
    for (int i = 0; i < HOLE_COUNT; ++i) hands[i] = ALL_HOLES[i].hand;
    return hands;
}();

inline DrawKind draw_kind(Hand hole, Hand board, Rank rank, unsigned board_outs) {
    if (rank >> 26 >= FLUSH) return NONE;
    const Hand all = hole + board;
    const unsigned outs = rank >> 26 == STRAIGHT ? 0 : straight_outs(all) & ~board_outs;
    bool backdoor = false;
    for (int suit = 0; suit < SUIT_COUNT; ++suit) {
        if (!hole.count(suit)) continue;
        if (all.count(suit) == 4) {
            const unsigned own = hole.suit(suit) & 0x1FFF, unseen = ~all.suit(suit) & 0x1FFF;
            const int higher = __builtin_popcount(unseen >> (31 - __builtin_clz(own)));
            const int allowed = board.count(suit) == 3 ? 1 : 0;  // second best is high with one card
            if (higher <= allowed) return HIGH_FLUSH_DRAW;
            return outs ? COMBO_DRAW : FLUSH_DRAW;
        }
        backdoor |= all.count(suit) == 3 && board.size() == 3;
    }
    if (outs) return outs & (outs - 1) ? OPEN_ENDED : GUTSHOT;
    return backdoor ? BACKDOOR_FLUSH : NONE;
}

// The holes that a board of three to five cards leaves, from the best down.
class Ranking {
public:
    explicit Ranking(Hand board) : on_river(board.size() == BOARD_SIZE) {
        rank_hands(board, HOLE_HANDS.data(), HOLE_COUNT, ranks.data(), board.size() + 2);
        const unsigned board_outs = straight_outs(board);
        for (int i = 0; i < HOLE_COUNT; ++i) {
            if (HOLE_HANDS[i].cards() & board.cards()) continue;
            order[count++] = uint16_t(i);
            draws[i] = on_river ? NONE : draw_kind(HOLE_HANDS[i], board, ranks[i], board_outs);
        }
        sort_by_rank(order.data(), count, ranks.data());
        std::reverse(order.begin(), order.begin() + count);
    }

    // `reference` weighs each class of starting hand. With `crowd` above 1, that many times as
    // much of it is taken to be ahead. Blocked holes are left as they are in `out`.
    void buckets(const float* reference, float crowd, uint8_t* out) const {
        float total = 0, ahead = 0;
        for (int i = 0; i < count; ++i) total += reference[HOLE_CLASSES[order[i]]];
        for (int first = 0, end = 0; first < count; first = end) {
            float tied = 0;
            for (; end < count && ranks[order[end]] == ranks[order[first]]; ++end)
                tied += reference[HOLE_CLASSES[order[end]]];
            const float share = first ? std::min(crowd * (ahead + tied / 2) / total, 1.f) : 0;
            // Big pots are between strong hands, so made hands have narrower buckets at the top.
            const float made = 1 - (0.75f * std::sqrt(share) + 0.25f * share), drawing = 1 - share;
            for (int i = first; i < end; ++i) {
                const int draw = draws[order[i]], start = FIRST_BUCKETS[draw];
                const int tiers = on_river ? WIDTHS[RIVER] : FIRST_BUCKETS[draw + 1] - start;
                const float level = draw == NONE || draw == BACKDOOR_FLUSH ? made : drawing;
                out[order[i]] = uint8_t(start + std::min(int(level * float(tiers)), tiers - 1));
            }
            ahead += tied;
        }
    }

    std::array<uint16_t, HOLE_COUNT> order;
    int count = 0;

private:
    std::array<Rank, HOLE_COUNT> ranks;
    std::array<uint8_t, HOLE_COUNT> draws;
    bool on_river;
};

}  // namespace feltwork::ring
