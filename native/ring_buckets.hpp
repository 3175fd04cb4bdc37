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

// The hands that the holes make with one board. Each has the weight of all the holes that it stands for.
struct Rivals {
    static constexpr int WIDTH = 16, MOST = (HOLE_COUNT + WIDTH - 1) / WIDTH * WIDTH;
    union { Hand hands[MOST]; };  // Not cleared, as most boards need a tenth of them.
    float weights[MOST];
    int count = 0;

    Rivals(Hand board, const ByClass& reference) {
        int flush_suit = 0;
        for (int suit = 1; suit < SUIT_COUNT; ++suit)
            if (board.count(suit) > board.count(flush_suit)) flush_suit = suit;
        if (board.count(flush_suit) < 4) add_by_ranks(board, reference, board.count(flush_suit) == 3 ? flush_suit : -1);
        else
            for (int i = 0; i < HOLE_COUNT; ++i)
                if (!(HOLE_HANDS[i].bits & board.cards())) add(board + HOLE_HANDS[i], reference[HOLE_CLASSES[i]]);
        while (count % WIDTH) add(hands[0], 0);
    }

private:
    void add(Hand hand, float weight) { hands[count] = hand, weights[count++] = weight; }

    // Holes of the same ranks are as good as each other, but for the one that makes a flush.
    void add_by_ranks(Hand board, const ByClass& reference, int flush_suit) {
        constexpr uint64_t DEUCES = 0x0001000100010001;
        const auto size_of = [](uint64_t deuces) { return int(deuces * DEUCES >> 48); };
        const auto lowest = [](uint64_t cards) { return cards & -cards; };
        const uint64_t flush = flush_suit < 0 ? 0 : uint64_t(1) << 16 * flush_suit;
        // The suits that are left of each rank, as deuces. A Hand without its counts of suits has no flush.
        uint64_t left[RANK_COUNT];
        for (int rank = 0; rank < RANK_COUNT; ++rank) left[rank] = ~board.cards() >> rank & DEUCES;
        for (int high = 0; high < RANK_COUNT; ++high) {
            const int near = RANK_COUNT - 1 - high, highs = size_of(left[high]);
            const uint64_t with_high = board.cards() | lowest(left[high]) << high;
            add({with_high | lowest(left[high] & (left[high] - 1)) << high},
                float(highs * (highs - 1) / 2) * reference[(RANK_COUNT + 1) * near]);
            for (int low = 0; low < high; ++low) {
                const int far = RANK_COUNT - 1 - low, suited = size_of(left[high] & left[low]);
                const bool flushes = left[high] & left[low] & flush;
                const float suited_weight = reference[RANK_COUNT * near + far];
                if (flushes) add(board + Hand::of(4 * high + flush_suit) + Hand::of(4 * low + flush_suit), suited_weight);
                add({with_high | lowest(left[low]) << low},
                    float(suited - flushes) * suited_weight +
                        float(highs * size_of(left[low]) - suited) * reference[RANK_COUNT * far + near]);
            }
        }
    }
};

// Quicker than a Ranking, which sorts.
TUNED inline Standing standing_of(Hand hole, Hand board, const ByClass& reference) {
    constexpr int WIDTH = 8;
    const int size = board.size() + 2;
    const Rank own = (board + hole).rank(size);
    const Rivals rivals(board, reference);
    Rank ranks[Rivals::MOST];
    float ahead[WIDTH] = {}, tied[WIDTH] = {}, total[WIDTH] = {};
    rank_hands({}, rivals.hands, rivals.count, ranks, size);
    for (int i = 0; i < rivals.count; i += WIDTH)
        for (int k = 0; k < WIDTH; ++k) {
            const float weight = rivals.weights[i + k];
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
