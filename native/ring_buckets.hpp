// The card abstraction of the ring blueprints: a hole's bucket is its draw, and how much of a
// reference range is ahead of it as the cards lie.
#pragma once

#include <algorithm>
#include <cmath>

#include "buckets.hpp"
#include "dealer.hpp"
#include "holdings.hpp"
#include "lanes.hpp"

namespace feltwork::ring {

constexpr int CLASSES = RANK_COUNT * RANK_COUNT;  // of starting hands
using ByClass = std::array<float, CLASSES>;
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

// `share` is how much of the reference range is ahead.
inline int bucket_of(int draw, float share, bool on_river) {
    // Big pots are between strong hands, so made hands have narrower buckets at the top.
    const bool made = draw == NONE || draw == BACKDOOR_FLUSH;
    const float level = made ? 1 - (0.75f * std::sqrt(share) + 0.25f * share) : 1 - share;
    const int tiers = on_river ? WIDTHS[RIVER] : FIRST_BUCKETS[draw + 1] - FIRST_BUCKETS[draw];
    return FIRST_BUCKETS[draw] + std::min(int(level * float(tiers)), tiers - 1);
}

// One hole against the reference range: the weights that beat it, that tie with it, and in all.
struct Standing {
    float ahead, tied, total;
    int draw;

    // With a `scale` other than 1, that many times as much is taken to be ahead.
    float share(float scale) const { return ahead > 0 ? std::min(scale * (ahead + tied / 2) / total, 1.f) : 0; }
};

// Quicker than a Ranking, which sorts. `weights` are by hole.
TUNED inline Standing standing_of(Hand hole, Hand board, const float* weights) {
    constexpr int WIDTH = 8, PADDED = (HOLE_COUNT + WIDTH - 1) / WIDTH * WIDTH;
    const int size = board.size() + 2;
    const Rank own = (board + hole).rank(size);
    Rank ranks[PADDED] = {};
    float live[PADDED] = {}, ahead[WIDTH] = {}, tied[WIDTH] = {}, total[WIDTH] = {};
    rank_hands(board, HOLE_HANDS.data(), HOLE_COUNT, ranks, size);
    for (int i = 0; i < HOLE_COUNT; ++i) live[i] = HOLE_HANDS[i].bits & board.cards() ? 0 : weights[i];
    for (int i = 0; i < PADDED; i += WIDTH)
        for (int k = 0; k < WIDTH; ++k) {
            const float weight = live[i + k];
            ahead[k] += ranks[i + k] > own ? weight : 0, tied[k] += ranks[i + k] == own ? weight : 0, total[k] += weight;
        }
    const int draw = board.size() == BOARD_SIZE ? NONE : draw_kind(hole, board, own, straight_outs(board));
    return {sum_of(ahead, WIDTH), sum_of(tied, WIDTH), sum_of(total, WIDTH), draw};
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

    // `reference` weighs each class of starting hand. Blocked holes are left as they are in `out`.
    void buckets(const float* reference, float scale, uint8_t* out) const {
        float total = 0, ahead = 0;
        for (int i = 0; i < count; ++i) total += reference[HOLE_CLASSES[order[i]]];
        for (int first = 0, end = 0; first < count; first = end) {
            float tied = 0;
            for (; end < count && ranks[order[end]] == ranks[order[first]]; ++end)
                tied += reference[HOLE_CLASSES[order[end]]];
            const float share = Standing{ahead, tied, total, NONE}.share(scale);
            const int made = bucket_of(NONE, share, on_river);
            for (int i = first; i < end; ++i)
                out[order[i]] = uint8_t(draws[order[i]] == NONE ? made : bucket_of(draws[order[i]], share, on_river));
            ahead += tied;
        }
    }

    bool is_best(int hole) const { return ranks[hole] == ranks[order[0]]; }

    std::array<uint16_t, HOLE_COUNT> order;
    int count = 0;

private:
    std::array<Rank, HOLE_COUNT> ranks;
    std::array<uint8_t, HOLE_COUNT> draws;
    bool on_river;
};

}  // namespace feltwork::ring
