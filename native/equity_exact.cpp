// Exact equity: every matchup on every board.
#include <algorithm>
#include <utility>

#include "showdown.hpp"

namespace feltwork {
namespace {

using Matchup = std::array<const WeightedHole*, MAX_PLAYERS>;

constexpr CardSet suit_cards(int suit) { return CardSet(0x1FFF) << 16 * suit; }

// Sets of cards, each standing for `ways` sets with the same ranks.
struct Groups {
    std::vector<Hand> hands;
    std::vector<int32_t> ways;

    void add(Hand hand, int32_t count) { hands.push_back(hand), ways.push_back(count); }

    // Adds each way to take `size` more cards of `deck`, of rank `from` or higher.
    void add_all(CardSet deck, int size, Hand hand = {}, int32_t count = 1, int from = 0) {
        if (size == 0) return add(hand, count);
        for (int rank = from; rank < RANK_COUNT; ++rank) {
            Hand cards[SUIT_COUNT], more = hand;
            int left = 0;
            for (int suit = 0; suit < SUIT_COUNT; ++suit)
                if (deck >> (16 * suit + rank) & 1) cards[left++] = Hand::of(4 * rank + suit);
            for (int taken = 1, choices = 1; taken <= std::min(size, left); ++taken) {
                choices = choices * (left - taken + 1) / taken;
                add_all(deck, size - taken, more += cards[taken - 1], count * choices, rank + 1);
            }
        }
    }
};

// Plays a matchup on all 1.7 million boards by way of some 80,000. Without a flush only ranks
// matter, so first every board is played with its suit counts wiped. Then each board on which a
// flush is possible is played properly, and taken back out of the first count.
int64_t play_all_boards(const Matchup& holes, int players, CardSet deck, double weight,
                        Tally& tally) {
    int64_t dealt = 0;
    const auto play = [&](const Groups& boards, bool wiped, int sign) {
        for (size_t first = 0; first < boards.hands.size(); first += BLOCK_DEALS) {
            const size_t block = std::min(BLOCK_DEALS, boards.hands.size() - first);
            Hand hands[BLOCK_DEALS];
            for (size_t i = 0; i < block; ++i)
                hands[i].bits = boards.hands[first + i].bits & (wiped ? ALL_CARDS : ~CardSet{});
            Rank ranks[MAX_PLAYERS][BLOCK_DEALS];
            const Rank* rows[MAX_PLAYERS] = {};
            for (int p = 0; p < players; ++p)
                rank_hands(holes[p]->hand, hands, block, ranks[p]), rows[p] = ranks[p];
            dealt += sign * settle(rows, players, &boards.ways[first], block, sign * weight, tally);
        }
    };
    Groups boards;
    boards.add_all(deck, BOARD_SIZE);
    play(boards, true, 1);
    for (int suit = 0; suit < SUIT_COUNT; ++suit) {
        int held = 0;
        for (int p = 0; p < players; ++p) held = std::max(held, holes[p]->hand.count(suit));
        for (int length = 5 - held; length <= BOARD_SIZE; ++length) {
            Groups suited, others;
            suited.add_all(deck & suit_cards(suit), length);
            others.add_all(deck & ~suit_cards(suit), BOARD_SIZE - length);
            boards.hands.clear();
            boards.ways.clear();
            for (const Hand hand : suited.hands) {
                boards.ways.insert(boards.ways.end(), others.ways.begin(), others.ways.end());
                for (const Hand other : others.hands) boards.hands.push_back(hand + other);
            }
            play(boards, false, 1);
            play(boards, true, -1);
        }
    }
    return dealt;
}

// Suit isomorphism: matchups that differ only in the names of suits have one result.
// The first is played for all. Returns how many they are and their total weight, or zeros for the rest.
std::pair<int, double> merge_isomorphic(const Spot& spot, const Matchup& holes) {
    int suits[] = {0, 1, 2, 3}, isomorphic = 0, unchanged = 0;
    double total = 0;
    const auto rename = [&](uint64_t bits) {
        uint64_t renamed = 0;
        for (int suit : suits) renamed = renamed << 16 | Hand{bits}.suit(suit);
        return renamed;
    };
    do {
        if (rename(spot.seen) != spot.seen) continue;
        Matchup permuted{};
        double weight = 1;
        int p = 0;
        for (; p < spot.players; ++p) {
            const uint64_t bits = rename(holes[p]->hand.bits);
            const auto& range = spot.ranges[p];
            const auto found =
                std::partition_point(range.begin(), range.end(),
                                     [&](const WeightedHole& hole) { return hole.hand.bits < bits; });
            if (found == range.end() || found->hand.bits != bits) break;
            permuted[p] = &*found;
            weight *= found->weight;
        }
        if (p < spot.players) continue;
        if (permuted < holes) return {0, 0};
        ++isomorphic, total += weight, unchanged += permuted == holes;
    } while (std::next_permutation(suits, suits + SUIT_COUNT));
    return {isomorphic / unchanged, total / unchanged};
}

void add_runouts(std::vector<Hand>& runouts, CardSet seen, int size, Hand hand = {}, int from = 0) {
    if (size == 0) return runouts.push_back(hand);
    for (int card = from; card < DECK_SIZE; ++card)
        if (!(seen & Hand::of(card).cards()))
            add_runouts(runouts, seen, size - 1, hand + Hand::of(card), card + 1);
}

}  // namespace

Enumerator::Enumerator(const Spot& given) : spot(given) {
    if (spot.board.size() == 0) return;
    std::vector<Hand> cards;
    add_runouts(cards, spot.seen, BOARD_SIZE - spot.board.size());
    runouts = cards.size();
    for (int p = 0; p < spot.players; ++p) {
        ranks[p].resize(spot.ranges[p].size() * runouts);
        Rank* row = ranks[p].data();
        for (const WeightedHole& hole : spot.ranges[p]) {
            rank_hands(spot.board + hole.hand, cards.data(), runouts, row);
            on_best_path([&, held = hole.hand.cards()](auto) ALWAYS_INLINE {
                for (const Hand runout : cards) *row++ |= NO_DEAL * ((runout.bits & held) != 0);
            });
        }
    }
}

Tally Enumerator::tally(uint64_t first, uint64_t count) const {
    Tally tally;
    size_t at[MAX_PLAYERS];
    for (int p = 0; p < spot.players; ++p) {
        if (spot.ranges[p].empty()) return tally;
        at[p] = first % spot.ranges[p].size();
        first /= spot.ranges[p].size();
    }
    for (bool wrapped = first > 0; count > 0 && !wrapped; --count) {
        Matchup holes{};
        const Rank* rows[MAX_PLAYERS];
        CardSet used = spot.seen, clash = 0;
        double weight = 1;
        for (int p = 0; p < spot.players; ++p) {
            holes[p] = &spot.ranges[p][at[p]];
            rows[p] = ranks[p].data() + at[p] * runouts;
            clash |= used & holes[p]->hand.cards();
            used |= holes[p]->hand.cards();
            weight *= holes[p]->weight;
        }
        if (!clash && runouts > 0) {
            tally.showdowns += settle(rows, spot.players, OneWay{}, runouts, weight, tally);
        } else if (!clash) {
            if (const auto [isomorphic, total] = merge_isomorphic(spot, holes); isomorphic > 0)
                tally.showdowns +=
                    isomorphic * play_all_boards(holes, spot.players, ALL_CARDS & ~used, total, tally);
        }
        int p = 0;
        while (p < spot.players && ++at[p] == spot.ranges[p].size()) at[p++] = 0;
        wrapped = p == spot.players;
    }
    return tally;
}

}  // namespace feltwork
