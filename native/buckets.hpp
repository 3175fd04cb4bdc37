// The abstraction in which a rollout's players decide: a betting context and a card bucket.
#pragma once

#include "betting.hpp"
#include "tiers.hpp"

namespace feltwork {

using BucketTiers = Tiers<20, 35, 50, 60, 70, 78, 85, 90, 94, 97, 99>;
enum Draw { NO_DRAW, WEAK_DRAW, STRONG_DRAW, DOUBLE_DRAW, DRAWS };
constexpr int BUCKETS = RANK_COUNT * RANK_COUNT;  // Before the flop, one for each class of hole.

constexpr int preflop_bucket(int high, int low) {
    const int near = RANK_COUNT - 1 - high / 4, far = RANK_COUNT - 1 - low / 4;
    return high % 4 == low % 4 ? RANK_COUNT * near + far : RANK_COUNT * far + near;
}

// The ranks that would complete a straight, with the ace both lowest and highest.
inline unsigned straight_outs(Hand hand) {
    const unsigned ranks = (hand.suit(0) | hand.suit(1) | hand.suit(2) | hand.suit(3)) & 0x1FFF;
    const unsigned x = ranks << 1 | ranks >> 12;
    const unsigned two_below = x << 1 & x << 2, two_above = x >> 1 & x >> 2;
    const unsigned outs = (two_below & x << 3 & (x << 4 | x >> 1)) |
                          (two_above & x >> 3 & (x >> 4 | x << 1)) | (two_below & two_above);
    return (outs >> 1 | outs << 12) & 0x1FFF & ~ranks;
}

// After the flop: the tier of the made hand, and the draw that the hole adds to the board.
inline int bucket(Hand hole, Hand board, Rank rank, const BucketTiers& tiers) {
    int draw = NO_DRAW;
    if (board.size() < BOARD_SIZE && rank >> 26 < STRAIGHT) {
        const Hand all = hole + board;
        const unsigned outs = straight_outs(all) & ~straight_outs(board);
        draw = !outs ? NO_DRAW : outs & (outs - 1) ? STRONG_DRAW : WEAK_DRAW;
        for (int suit = 0; suit < SUIT_COUNT; ++suit)
            if (all.count(suit) == 4 && hole.count(suit)) draw = outs ? DOUBLE_DRAW : STRONG_DRAW;
    }
    return tiers.tier(rank) * DRAWS + draw;
}

constexpr int RAISE_COUNTS = 4, PRICES = 7, OPPONENT_CLASSES = 7;
constexpr int CONTEXTS = STREETS * RAISE_COUNTS * PRICES * OPPONENT_CLASSES;

// By street, raises so far, pot odds and the number of opponents.
inline int context(const Betting& state) {
    constexpr double ODDS[PRICES - 1] = {0, 0.1, 0.17, 0.26, 0.35, 0.43};
    constexpr int OPPONENT_CLASS[MAX_SEATS + 1] = {0, 0, 0, 1, 2, 3, 4, 5, 5, 6, 6};
    const double paying = state.call_odds();
    int price = 0;
    for (double odds : ODDS) price += paying > odds;
    const int raises = std::min(state.raises, RAISE_COUNTS - 1);
    return ((state.street * RAISE_COUNTS + raises) * PRICES + price) * OPPONENT_CLASSES +
           OPPONENT_CLASS[__builtin_popcount(state.live)];
}

}  // namespace feltwork
