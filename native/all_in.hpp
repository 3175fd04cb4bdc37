// What each seat takes on average from an all-in, over the ways to finish the board.
#pragma once

#include "betting.hpp"
#include "evaluator.hpp"
#include "random.hpp"

namespace feltwork {

// From the flop on, every way is counted. Before it so many are drawn, which leaves a
// two-hundredth of the variance and no bias.
constexpr int SAMPLED_BOARDS = 200;
constexpr int MOST_RUNOUTS = 45 * 44 / 2;

// Fills `runouts` with ways to add `missing` cards that are not `seen`. Returns how many.
inline int list_runouts(CardSet seen, int missing, Random& random, Hand* runouts) {
    Hand left[DECK_SIZE];
    int cards = 0, count = 0;
    for (Hand card : CARD_HANDS)
        if (!(card.cards() & seen)) left[cards++] = card;
    if (missing <= 2) {
        for (int a = 0; a < cards; ++a) {
            if (missing == 1) runouts[count++] = left[a];
            else for (int b = 0; b < a; ++b) runouts[count++] = left[a] + left[b];
        }
        return count;
    }
    for (; count < SAMPLED_BOARDS; ++count) {
        runouts[count] = {};
        for (int i = 0; i < missing; ++i) {
            std::swap(left[i], left[i + random.below(cards - i)]);
            runouts[count] += left[i];
        }
    }
    return count;
}

// The betting ended before the river, with `board` out and two seats or more still in.
inline PerSeat<double> expected_winnings(const Betting& state, const Hand* holes, Hand board, Random& random) {
    CardSet seen = board.cards();
    for (int s = 0; s < state.seats; ++s) seen |= holes[s].cards();
    Hand runouts[MOST_RUNOUTS];
    const int count = list_runouts(seen, BOARD_SIZE - board.size(), random, runouts);
    Rank ranks[MAX_SEATS][MOST_RUNOUTS];
    for (int s = 0; s < state.seats; ++s)
        if (Betting::has(state.live, s)) rank_hands(board + holes[s], runouts, count, ranks[s]);

    PerSeat<double> won{};
    PerSeat<Pot> pots;
    for (int p = state.pots(pots) - 1; p >= 0; --p) {
        const auto each_seat = [&](auto visit) {
            for (unsigned left = pots[p].seats; left; left &= left - 1) visit(__builtin_ctz(left));
        };
        Rank best[MOST_RUNOUTS] = {};
        int32_t parts[MOST_RUNOUTS] = {};  // first the winners, and then each one's parts of the pot
        each_seat([&](int s) { for (int i = 0; i < count; ++i) best[i] = std::max(best[i], ranks[s][i]); });
        each_seat([&](int s) { for (int i = 0; i < count; ++i) parts[i] += ranks[s][i] == best[i]; });
        for (int i = 0; i < count; ++i) parts[i] = int32_t(float(POT_PARTS) / float(parts[i]));
        each_seat([&](int s) {
            int32_t sum = 0;
            for (int i = 0; i < count; ++i) sum += parts[i] & -int32_t(ranks[s][i] == best[i]);
            won[s] += double(pots[p].amount) * sum / (double(POT_PARTS) * count);
        });
    }
    return won;
}

}  // namespace feltwork
