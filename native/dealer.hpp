// Deals the cards that one seat cannot see: holes from weighted ranges, and the rest of the board.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "evaluator.hpp"
#include "random.hpp"

namespace feltwork {

constexpr int HOLE_COUNT = 1326;

struct Hole {
    Hand hand;
    uint8_t high, low;
};

inline constexpr auto ALL_HOLES = [] {
    std::array<Hole, HOLE_COUNT> holes{};
    for (int high = 1, i = 0; high < DECK_SIZE; ++high)
        for (int low = 0; low < high; ++low)
            holes[i++] = {{CARD_HANDS[high].bits + CARD_HANDS[low].bits}, uint8_t(high), uint8_t(low)};
    return holes;
}();

class Dealer {
public:
    const Hole* holes[MAX_PLAYERS];  // The seat's own, then one for each range.
    Hand boards[BOARD_SIZE + 1];     // By the number of cards.
    const int players, known;

    Dealer(const Hole& own, const std::vector<Hand>& board, const double* weights, int ranges,
           uint64_t seed)
        : players(ranges + 1), known(int(board.size())), random(seed),
          cumulative_weights(ranges * HOLE_COUNT) {
        holes[0] = &own;
        for (int i = 0; i < known; ++i) boards[i + 1] = boards[i] + board[i];
        seen = own.hand.cards() | boards[known].cards();
        for (int range = 0; range < ranges; ++range) {
            double total = 0, *sum = &cumulative_weights[range * HOLE_COUNT];
            for (int i = 0; i < HOLE_COUNT; ++i) {
                const double weight = *weights++;
                if (!(weight >= 0 && weight <= 1)) throw std::invalid_argument("a weight is 0 to 1");
                if (!(ALL_HOLES[i].hand.cards() & seen)) total += weight;
                sum[i] = total;
            }
            if (!(total > 1e-200)) throw std::invalid_argument("a range has no hole left");
        }
    }

    void deal() {
        // Rejecting the whole deal at a clash is exact. Ranges that hardly fit together are
        // dealt one by one instead, and then at random, so that a deal always ends.
        constexpr int WHOLE_TRIES = 200, SINGLE_TRIES = 400;
        CardSet used = seen;
        for (int p = 1, tries = 0; p < players;) {
            holes[p] = tries < SINGLE_TRIES ? draw(p - 1) : &ALL_HOLES[random.below(HOLE_COUNT)];
            if (!(holes[p]->hand.cards() & used)) used |= holes[p++]->hand.cards();
            else if (++tries < WHOLE_TRIES) p = 1, used = seen;
        }
        for (int size = known; size < BOARD_SIZE;) {
            const Hand card = Hand::of(int(random.below(DECK_SIZE)));
            if (card.cards() & used) continue;
            used |= card.cards();
            boards[size + 1] = boards[size] + card;
            ++size;
        }
    }

    uint64_t fresh_seed() { return random.next(); }

private:
    const Hole* draw(int range) {
        const double* sum = &cumulative_weights[range * HOLE_COUNT];
        const double at = random.uniform() * sum[HOLE_COUNT - 1];
        int first = 0;  // A binary search without branches, for the first sum above `at`.
        for (int span = HOLE_COUNT; span > 1; span -= span / 2)
            first += sum[first + span / 2 - 1] <= at ? span / 2 : 0;
        return &ALL_HOLES[first];
    }

    Random random;
    std::vector<double> cumulative_weights;
    CardSet seen;
};

}  // namespace feltwork
