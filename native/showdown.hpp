// Who wins each of many showdowns between the same players.
#pragma once

#include <algorithm>

#include "equity.hpp"
#include "lanes.hpp"

namespace feltwork {

constexpr Rank NO_DEAL = -1;         // In place of a rank, where a hole and a board share a card.
constexpr size_t BLOCK_DEALS = 256;  // Keeps the sums below within 32 bits.

struct OneWay {
    int32_t operator[](size_t) const { return 1; }
};

// Adds showdown i, in which player p has ranks[p][i], `weight * ways[i]` times. Returns the sum of
// `ways` over the showdowns that can be dealt. So that the loops vectorise they have no
// branches: `x & -int32_t(condition)` is x if the condition holds, and 0 if not.
template <class Ways>
ALWAYS_INLINE inline int64_t settle_heads_up(const Rank* const* ranks, Ways ways, size_t count,
                                             double weight, Tally& tally) {
    int32_t dealt = 0, wins[2] = {};
    for (size_t i = 0; i < count; ++i) {
        const Rank a = ranks[0][i], b = ranks[1][i];
        const int32_t times = ways[i] & -int32_t((a | b) >= 0);
        dealt += times;
        wins[0] += times & -int32_t(a > b);
        wins[1] += times & -int32_t(b > a);
    }
    const int32_t ties = dealt - wins[0] - wins[1];
    for (int p = 0; p < 2; ++p) {
        Tally::Player& player = tally.players[p];
        player.wins += weight * wins[p];
        player.ties += weight * ties;
        player.share += weight * (wins[p] + ties / 2.0);
        player.share_squared += weight * (wins[p] + ties / 4.0);
    }
    return dealt;
}

template <class Ways>
ALWAYS_INLINE inline int64_t settle_multiway(const Rank* const* ranks, int players, Ways ways,
                                             size_t count, double weight, Tally& tally) {
    int32_t dealt = 0;
    for (size_t first = 0; first < count; first += BLOCK_DEALS) {
        const size_t block = std::min(BLOCK_DEALS, count - first);
        uint32_t best[BLOCK_DEALS];  // Unsigned, so that NO_DEAL beats every rank.
        int32_t winners[BLOCK_DEALS], times[BLOCK_DEALS], parts[BLOCK_DEALS];
        for (size_t i = 0; i < block; ++i) best[i] = ranks[0][first + i], winners[i] = 1;
        for (int p = 1; p < players; ++p)
            for (size_t i = 0; i < block; ++i) {
                const uint32_t rank = ranks[p][first + i], top = std::max(rank, best[i]);
                winners[i] = (winners[i] & -int32_t(best[i] == top)) + (rank == top);
                best[i] = top;
            }
        for (size_t i = 0; i < block; ++i) {
            dealt += times[i] = ways[first + i] & -int32_t(Rank(best[i]) != NO_DEAL);
            parts[i] = int32_t(float(POT_PARTS) / float(winners[i]));
        }
        for (int p = 0; p < players; ++p) {
            int32_t wins = 0, best_hands = 0, share = 0;
            uint32_t squared = 0;  // Wraps, harmlessly, for exact tallies: only samples use it.
            for (size_t i = 0; i < block; ++i) {
                const int32_t won = times[i] & -int32_t(ranks[p][first + i] == Rank(best[i]));
                best_hands += won;
                wins += won & -int32_t(winners[i] == 1);
                share += won * parts[i];
                squared += uint32_t(won * parts[i]) * uint32_t(parts[i]);
            }
            Tally::Player& player = tally.players[p];
            player.wins += weight * wins;
            player.ties += weight * (best_hands - wins);
            player.share += weight * share / POT_PARTS;
            player.share_squared += weight * squared / (POT_PARTS * POT_PARTS);
        }
    }
    return dealt;
}

template <class Ways>
int64_t settle(const Rank* const* ranks, int players, Ways ways, size_t count, double weight,
               Tally& tally) {
    const int64_t dealt = on_best_path([&](auto) ALWAYS_INLINE {
        return players == 2 ? settle_heads_up(ranks, ways, count, weight, tally)
                            : settle_multiway(ranks, players, ways, count, weight, tally);
    });
    tally.weight += weight * double(dealt);
    return dealt;
}

}  // namespace feltwork
