// Card removal: which holes of each range can still be dealt.
#include "equity.hpp"

#include <algorithm>
#include <stdexcept>

namespace feltwork {

Spot::Spot(const double* weights, int players, Hand board, CardSet seen)
    : players(players), board(board), seen(seen) {
    if (players < 2 || players > MAX_PLAYERS) throw std::invalid_argument("2 to 10 ranges");
    if (board.size() == 1 || board.size() == 2) throw std::invalid_argument("part of a flop");
    if (__builtin_popcountll(seen) + 2 * players + BOARD_SIZE - board.size() > DECK_SIZE)
        throw std::invalid_argument("too few cards are left");
    for (int p = 0; p < players; ++p)
        for (int high = 1; high < DECK_SIZE; ++high)
            for (int low = 0; low < high; ++low) {
                const double weight = *weights++;
                if (weight == 0) continue;
                if (!(weight > 0 && weight <= 1)) throw std::invalid_argument("a weight is 0 to 1");
                const Hand hand = Hand::of(high) + Hand::of(low);
                if (!(seen & hand.cards())) ranges[p].push_back({hand, weight});
            }

    // Taking one known hole out of the other ranges may leave another known, so go round again.
    for (int round = 0; round < players; ++round)
        for (const auto& known : ranges) {
            if (known.size() != 1) continue;
            const auto blocked = [&](const WeightedHole& hole) {
                return hole.hand.bits & known[0].hand.cards();
            };
            for (auto& range : ranges)
                if (&range != &known)
                    range.erase(std::remove_if(range.begin(), range.end(), blocked), range.end());
        }

    for (auto& range : ranges) {
        double heaviest = 0;
        for (const WeightedHole& hole : range) heaviest = std::max(heaviest, hole.weight);
        for (WeightedHole& hole : range) hole.weight /= heaviest;
        std::sort(range.begin(), range.end(),
                  [](const WeightedHole& a, const WeightedHole& b) { return a.hand.bits < b.hand.bits; });
    }
}

}  // namespace feltwork
