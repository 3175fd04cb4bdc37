// Every board that can follow a flop, turn or river, with the holes of two ranges on each.
// Cards that differ only by a symmetry of the suits are dealt once (suit isomorphism).
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <vector>

#include "evaluator.hpp"

namespace feltwork::postflop {

constexpr int HOLE_COUNT = 1326;
constexpr int PADDING = 8;  // Rows of holes are a whole number of the widest vectors.

using Suits = std::array<int, SUIT_COUNT>;  // What each suit becomes.
using Weights = std::array<float, HOLE_COUNT>;
using Places = std::vector<uint16_t>;

inline constexpr auto HOLE_CARDS = [] {
    std::array<std::array<uint8_t, 2>, HOLE_COUNT> cards{};
    for (int high = 0, at = 0; high < DECK_SIZE; ++high)
        for (int low = 0; low < high; ++low) cards[at++] = {uint8_t(high), uint8_t(low)};
    return cards;
}();

inline int swap_card(const Suits& suits, int card) { return card - card % 4 + suits[card % 4]; }

inline int swap_hole(const Suits& suits, int hole) {
    const int a = swap_card(suits, HOLE_CARDS[hole][0]), b = swap_card(suits, HOLE_CARDS[hole][1]);
    return std::max(a, b) * (std::max(a, b) - 1) / 2 + std::min(a, b);
}

// A showdown is read off running sums of the opponent's reach, from his weakest hole up. After a
// sum of nothing, each hole has these four. A Slot counts quarters of a sum, which lets one
// instruction scale it to an address.
enum Sum { ALL_SO_FAR, WITH_HIGH_CARD, WITH_LOW_CARD, THIS_HOLE, SUMS_A_HOLE };
using Slot = uint16_t;
constexpr int SLOT_PARTS = 4;
inline Slot slot_of(int place, int sum) {
    return Slot((1 + place * SUMS_A_HOLE + sum) * SLOT_PARTS);
}

// One player's holes on one set of cards. On a river they rise in rank.
struct Holes {
    struct Lookup {  // In the opponent's sums: of all holes, and of those with either card.
        Slot weaker[3], no_stronger[3], same_hole;
        uint8_t cards[2];
    };

    int count = 0, padded = 0;
    Places holes;
    std::vector<float> weights;
    std::vector<std::array<Slot, 2>> previous;  // The last sum with each of the hole's cards.
    std::array<Slot, DECK_SIZE> last{};         // The whole sum with each card.
    std::vector<Lookup> lookups;

    std::array<uint16_t, HOLE_COUNT> places() const {
        std::array<uint16_t, HOLE_COUNT> found{};
        for (int i = 0; i < count; ++i) found[holes[i]] = uint16_t(i);
        return found;
    }
};
using Matchup = std::array<Holes, 2>;

// Lists the holes that the board leaves, and returns their ranks.
inline std::vector<Rank> list_holes(Holes& held, Hand board, const Weights& range) {
    std::vector<Hand> hands;
    std::vector<uint64_t> order;
    for (int hole = 0; hole < HOLE_COUNT; ++hole) {
        const Hand hand = Hand::of(HOLE_CARDS[hole][0]) + Hand::of(HOLE_CARDS[hole][1]);
        if (range[hole] > 0 && !(hand.cards() & board.cards()))
            hands.push_back(hand), order.push_back(hole);
    }
    held.count = int(hands.size());
    held.padded = std::max((held.count + PADDING - 1) / PADDING, 1) * PADDING;
    std::vector<Rank> ranks(held.count);
    if (board.size() == BOARD_SIZE) rank_hands(board, hands.data(), hands.size(), ranks.data());
    for (int i = 0; i < held.count; ++i) order[i] |= uint64_t(ranks[i]) << 16;
    std::sort(order.begin(), order.end());
    held.holes.resize(held.count), held.weights.resize(held.padded);
    held.previous.resize(held.padded), held.lookups.resize(held.padded);
    for (int i = 0; i < held.count; ++i) {
        ranks[i] = Rank(order[i] >> 16), held.holes[i] = uint16_t(order[i]);
        held.weights[i] = range[held.holes[i]];
        for (int k = 0; k < 2; ++k) {
            Slot& last = held.last[HOLE_CARDS[held.holes[i]][k]];
            held.previous[i][k] = last;
            last = slot_of(i, WITH_HIGH_CARD + k);
        }
    }
    return ranks;
}

inline void find_lookups(Holes& own, const std::vector<Rank>& own_ranks, const Holes& other,
                         const std::vector<Rank>& other_ranks) {
    std::array<Slot, HOLE_COUNT> same{};
    for (int j = 0; j < other.count; ++j) same[other.holes[j]] = slot_of(j, THIS_HOLE);
    for (const int ties : {0, 1}) {
        std::array<Slot, DECK_SIZE> with{};
        Slot all = 0;
        for (int i = 0, j = 0; i < own.count; ++i) {
            for (; j < other.count && other_ranks[j] < own_ranks[i] + ties; ++j) {
                all = slot_of(j, ALL_SO_FAR);
                with[HOLE_CARDS[other.holes[j]][0]] = slot_of(j, WITH_HIGH_CARD);
                with[HOLE_CARDS[other.holes[j]][1]] = slot_of(j, WITH_LOW_CARD);
            }
            const auto [high, low] = HOLE_CARDS[own.holes[i]];
            Holes::Lookup& lookup = own.lookups[i];
            Slot* slots = ties ? lookup.no_stronger : lookup.weaker;
            slots[0] = all, slots[1] = with[high], slots[2] = with[low];
            lookup.same_hole = same[own.holes[i]], lookup.cards[0] = high, lookup.cards[1] = low;
        }
    }
}

struct Board {
    struct Deal {
        int next = -1;  // In `next`; -1 for a card that is on the board.
        Suits suits{};  // The symmetry that turns this card into the one that was dealt for it.
    };

    int street = 0;                    // Counted from the first board.
    float chance = 0;                  // Of its last card and those like it, given two holes.
    const Matchup* held = nullptr;
    std::array<Places, 2> from;        // Each hole's place on the board before.
    std::array<Places, 2> orbits;      // The first hole that is like each. Empty with no symmetry.
    std::vector<Deal> deals;           // For each card.
    std::vector<Board> next;
    size_t cells[2] = {}, scales = 0;  // Where its part of the tables starts.

    const Holes& holes(int player) const { return (*held)[player]; }
};

class Boards {
public:
    Board first;

    // `symmetries` is a group, each of which leaves the board and both ranges as they are.
    Boards(Hand cards, const std::array<Weights, 2>& ranges, const std::vector<Suits>& symmetries)
        : ranges(ranges) {
        grow(first, cards, symmetries);
    }

private:
    std::array<Weights, 2> ranges;
    std::map<CardSet, Matchup> matchups;  // A turn and a river share one, in either order.

    const Matchup* matchup(Hand cards) {
        const auto [at, is_new] = matchups.try_emplace(cards.cards());
        Matchup& held = at->second;
        if (is_new) {
            const std::vector<Rank> ranks[] = {list_holes(held[0], cards, ranges[0]),
                                               list_holes(held[1], cards, ranges[1])};
            for (int p = 0; p < 2; ++p) find_lookups(held[p], ranks[p], held[1 - p], ranks[1 - p]);
        }
        return &held;
    }

    void grow(Board& board, Hand cards, const std::vector<Suits>& symmetries) {
        board.held = matchup(cards);
        if (cards.size() == BOARD_SIZE) return;
        const std::array places{board.holes(0).places(), board.holes(1).places()};
        for (int p = 0; p < 2 && symmetries.size() > 1; ++p)
            for (const int hole : board.holes(p).holes) {
                int least = hole;
                for (const Suits& suits : symmetries)
                    least = std::min(least, swap_hole(suits, hole));
                board.orbits[p].push_back(places[p][least]);
            }
        board.deals.resize(DECK_SIZE);
        const int unseen = DECK_SIZE - cards.size() - 4;
        for (int card = 0; card < DECK_SIZE; ++card) {
            if (cards.cards() & Hand::of(card).cards() || board.deals[card].next >= 0) continue;
            std::vector<Suits> kept;
            for (const Suits& suits : symmetries) {
                if (swap_card(suits, card) == card) kept.push_back(suits);
                for (int alike = card; alike < card - card % 4 + SUIT_COUNT; ++alike)
                    if (swap_card(suits, alike) == card && board.deals[alike].next < 0)
                        board.deals[alike] = {int(board.next.size()), suits};
            }
            Board& next = board.next.emplace_back();
            next.street = board.street + 1;
            next.chance = float(symmetries.size() / kept.size()) / float(unseen);
            grow(next, cards + Hand::of(card), kept);
            for (int p = 0; p < 2; ++p) {
                next.from[p].reserve(next.holes(p).count);
                for (const int hole : next.holes(p).holes) next.from[p].push_back(places[p][hole]);
            }
        }
    }
};

}  // namespace feltwork::postflop
