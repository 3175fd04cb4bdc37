// The counterfactual values of folds and showdowns. A sweep over the holes in order of rank cannot
// be spread over lanes, so each lane takes another terminal node on the same board.
#pragma once

#include "postflop_boards.hpp"
#include "postflop_vectors.hpp"

namespace feltwork::postflop {

struct Terminals {
    const float* cfreach[PADDING];
    float* cfv[PADDING];  // May be the same row as the reach.
    float stake[PADDING], flat[PADDING];
};

// Memory that will be wanted next. It is fetched a little at a time while the sweeps compute.
struct Lookahead {
    struct Span {
        const char *next, *end;
    };
    Span spans[3];

    ALWAYS_INLINE void fetch() {
        for (Span& span : spans)
            if (span.next < span.end) {
                __builtin_prefetch(span.next, 0, 2),
                    __builtin_prefetch(span.next + CACHE_LINE, 0, 2);
                span.next += 2 * CACHE_LINE;
            }
    }
};

// Every lane of `terminals` is filled. `sums` has room for the opponent's running sums.
template <class V>
ALWAYS_INLINE inline void settle(const Terminals& terminals, const Holes& own, const Holes& other,
                                 float* sums, Lookahead& lookahead) {
    constexpr int W = LANES<V>;
    const auto sum = [sums](Slot slot) ALWAYS_INLINE {
        return load<V>(sums + size_t(slot) * (W / SLOT_PARTS));
    };
    Lookahead ahead = lookahead;
    V block[W], total{};
    float* to = sums + W;
    store(sums, total);
    const auto* previous = other.previous.data();
    for (int j = 0; j < other.padded; j += W) {
        ahead.fetch();
        for (int k = 0; k < W; ++k) block[k] = load<V>(terminals.cfreach[k] + j);
        transpose(block);
#pragma GCC unroll 8
        for (int k = 0; k < W; ++k, to += SUMS_A_HOLE * W) {
            total += block[k];
            store(to + ALL_SO_FAR * W, total);
            store(to + WITH_HIGH_CARD * W, sum(previous[j + k][0]) + block[k]);
            store(to + WITH_LOW_CARD * W, sum(previous[j + k][1]) + block[k]);
            store(to + THIS_HOLE * W, block[k]);
        }
    }

    // Of the holes that share no card: weaker - stronger = weaker + no stronger - all. The same
    // hole is taken off once for each card, which cancels there but not in the flat part.
    const V stake = load<V>(terminals.stake), flat = load<V>(terminals.flat);
    V by_card[DECK_SIZE];
    for (int card = 0; card < DECK_SIZE; ++card)
        by_card[card] = (flat - stake) * (total * 0.5f - sum(other.last[card]));
    const Holes::Lookup* lookups = own.lookups.data();
    for (int i = 0; i < own.padded; i += W) {
        ahead.fetch();
#pragma GCC unroll 8
        for (int k = 0; k < W; ++k) {
            const Holes::Lookup& at = lookups[i + k];
            const V weaker = sum(at.weaker[0]) - sum(at.weaker[1]) - sum(at.weaker[2]);
            const V no_stronger =
                sum(at.no_stronger[0]) - sum(at.no_stronger[1]) - sum(at.no_stronger[2]);
            block[k] = (stake * (weaker + no_stronger) + flat * sum(at.same_hole)) +
                       (by_card[at.cards[0]] + by_card[at.cards[1]]);
        }
        transpose(block);
        for (int k = 0; k < W; ++k) store(terminals.cfv[k] + i, block[k]);
    }
    // The padding is no hole, and must not set the scale of a compact table.
    for (int k = 0; k < W; ++k)
        std::fill(terminals.cfv[k] + own.count, terminals.cfv[k] + own.padded, 0.f);
    lookahead = ahead;
}

}  // namespace feltwork::postflop
