// The unseen cards are shuffled into a ring. A round draws a place on it for each card to be dealt,
// then turns the ring by one card at a time, and each turn is a fair deal. So one draw pays for
// about 47 showdowns, neighbouring deals load as one vector, and every card takes every role
// equally often, which lowers the variance.
//
// Bots' play depends on these exact values: a change of method or seed changes every baseline.
#include "versus_random.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "lanes.hpp"
#include "random.hpp"

namespace feltwork {
namespace {

// A ring that happens to space the dangerous cards evenly makes the deals of a round alike.
constexpr int ROUNDS_PER_RING = 16;

struct Ring {
    int size = 0;
    uint16_t by_suit[SUIT_COUNT][128];  // Twice round and more, so that no load has to wrap.

    Ring(CardSet seen, Random& random) {
        Hand cards[DECK_SIZE];
        for (int card = 0; card < DECK_SIZE; ++card) {
            if (seen & Hand::of(card).cards()) continue;
            cards[size++] = Hand::of(card);
            std::swap(cards[size - 1], cards[random.below(size)]);
        }
        for (int i = 0; i < size; ++i)
            for (int suit = 0; suit < SUIT_COUNT; ++suit) by_suit[suit][i] = cards[i].suit(suit);
        for (auto& suit : by_suit)
            for (int i = size; i < 128; i += size)
                std::copy_n(suit, std::min(size, 128 - i), suit + i);
    }

    template <class V>
    ALWAYS_INLINE void deal(V (&suits)[SUIT_COUNT], int place) const {
        for (int suit = 0; suit < SUIT_COUNT; ++suit) add_lanes(suits[suit], by_suit[suit] + place);
    }
};

// Our winnings, in POT_PARTS, over every turn of the ring. `places` say where the rest of the
// board and then the opponents' cards come from.
template <class V>
ALWAYS_INLINE inline int play_round(const Ring& ring, const int* places, Hand hole, Hand board,
                                    int opponents) {
    constexpr int WIDTH = Path<V>::WIDTH;
    const int to_come = BOARD_SIZE - board.size();
    int won = 0;
    for (int first = 0; first < ring.size; first += WIDTH) {
        V shared[SUIT_COUNT]{}, hand[SUIT_COUNT];
        for (int suit = 0; suit < SUIT_COUNT; ++suit) shared[suit] += board.suit(suit);
        for (int i = 0; i < to_come; ++i) ring.deal(shared, first + places[i]);
        for (int suit = 0; suit < SUIT_COUNT; ++suit) hand[suit] = shared[suit] + hole.suit(suit);
        const SplitRank<V> ours = rank_suits(hand, 7);

        V beaten{}, winners = V{} + 1;
        for (int i = 0; i < opponents; ++i) {
            for (int suit = 0; suit < SUIT_COUNT; ++suit) hand[suit] = shared[suit];
            ring.deal(hand, first + places[to_come + 2 * i]);
            ring.deal(hand, first + places[to_come + 2 * i + 1]);
            const SplitRank<V> theirs = rank_suits(hand, 7);
            const V level = V(theirs.high == ours.high);
            beaten |= V(theirs.high > ours.high) | (level & V(theirs.low > ours.low));
            winners -= level & V(theirs.low == ours.low);  // True is -1.
        }
        uint16_t counts[WIDTH], lost[WIDTH];
        std::memcpy(counts, &winners, sizeof counts);
        std::memcpy(lost, &beaten, sizeof lost);
#pragma GCC unroll 1
        for (int lane = 0; lane < WIDTH; ++lane) {
            const int share = int(float(POT_PARTS) / counts[lane]);
            won += share & -int(first + lane < ring.size) & ~lost[lane];
        }
    }
    return won;
}

// Renames the suits in an order that their cards alone decide.
void sort_suits(Hand& hole, Hand& board) {
    std::pair<uint16_t, uint16_t> suits[SUIT_COUNT];
    for (int suit = 0; suit < SUIT_COUNT; ++suit) suits[suit] = {hole.suit(suit), board.suit(suit)};
    std::sort(suits, suits + SUIT_COUNT);
    hole = board = {};
    for (const auto& [in_hole, on_board] : suits) {
        hole.bits = hole.bits << 16 | in_hole;
        board.bits = board.bits << 16 | on_board;
    }
}

}  // namespace

double equity_vs_random(Hand hole, Hand board, int opponents, int rounds) {
    sort_suits(hole, board);
    Random random(hole.bits + opponents, board.bits);
    const CardSet seen = hole.cards() | board.cards();
    Ring ring(seen, random);
    const int dealt = BOARD_SIZE - board.size() + 2 * opponents;
    // On a ring of 45 cards, each hole is two cards 1 to 22 places apart, in exactly one way.
    const bool exact = dealt == 2;
    if (exact) rounds = ring.size / 2;
    const int64_t won = on_best_path([&](auto path) ALWAYS_INLINE {
        using V = typename decltype(path)::Lanes;
        int places[DECK_SIZE];
        std::iota(places, places + DECK_SIZE, 0);
        int64_t sum = 0;
        for (int round = 0; round < rounds; ++round) {
            if (exact) {
                places[1] = round + 1;
            } else {
                if (round > 0 && round % ROUNDS_PER_RING == 0) ring = Ring(seen, random);
                for (int i = 0; i < dealt; ++i)
                    std::swap(places[i], places[i + random.below(ring.size - i)]);
            }
            sum += play_round<V>(ring, places, hole, board, opponents);
        }
        return sum;
    });
    return double(won) / (double(POT_PARTS) * ring.size * rounds);
}

}  // namespace feltwork
