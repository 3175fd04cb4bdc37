// Ranking hands in bulk.
#include "evaluator.hpp"

#include <algorithm>

#include "evaluator_avx2.hpp"
#include "lanes.hpp"

namespace feltwork {
namespace {

constexpr size_t BLOCK_HANDS = 256;

void rank_hands_portable(Hand shared, const Hand* hands, size_t count, Rank* ranks, int size) {
    constexpr size_t WIDTH = Path<Lanes8>::WIDTH;
    size_t first = 0;
    for (; first + WIDTH <= count; first += WIDTH) {
        Lanes8 suits[SUIT_COUNT] = {};
        for (size_t lane = 0; lane < WIDTH; ++lane)
            for (int suit = 0; suit < SUIT_COUNT; ++suit)
                suits[suit][lane] = (shared + hands[first + lane]).suit(suit);
        const auto [high, low] = rank_suits(suits, size);
        for (size_t lane = 0; lane < WIDTH; ++lane)
            ranks[first + lane] = high[lane] << 16 | low[lane];
    }
    for (; first < count; ++first) ranks[first] = (shared + hands[first]).rank(size);
}

template <class T>
bool rank_rows_portable(const T* cards, size_t count, int width, Rank* ranks) {
    for (size_t first = 0; first < count; first += BLOCK_HANDS) {
        const size_t block = std::min(BLOCK_HANDS, count - first);
        Hand hands[BLOCK_HANDS];
        for (size_t i = 0; i < block; ++i) {
            Hand hand;
            CardSet seen = 0;
            for (int column = 0; column < width; ++column) {
                const T card = *cards++;
                if (card >= DECK_SIZE) return false;
                hand += Hand::of(int(card));
                seen |= Hand::of(int(card)).bits;
            }
            if (hand.cards() != (seen & ALL_CARDS)) return false;
            hands[i] = hand;
        }
        rank_hands({}, hands, block, ranks + first, width);
    }
    return true;
}

}  // namespace

void rank_hands(Hand shared, const Hand* hands, size_t count, Rank* ranks, int size) {
    size_t done = 0;
#ifdef __x86_64__
    if (use_avx2) done = avx2::rank_hands(shared, hands, count, ranks, size);
#endif
    rank_hands_portable(shared, hands + done, count - done, ranks + done, size);
}

template <class T>
bool rank_rows(const T* cards, size_t count, int width, Rank* ranks) {
    size_t done = 0;
#ifdef __x86_64__
    if (use_avx2) {
        const auto tuned = width == 7   ? avx2::rank_rows<7, T>
                           : width == 6 ? avx2::rank_rows<6, T>
                                        : avx2::rank_rows<5, T>;
        if (!tuned(cards, count, ranks, done)) return false;
    }
#endif
    return rank_rows_portable(cards + done * width, count - done, width, ranks + done);
}

template bool rank_rows(const uint8_t*, size_t, int, Rank*);
template bool rank_rows(const uint16_t*, size_t, int, Rank*);
template bool rank_rows(const uint32_t*, size_t, int, Rank*);
template bool rank_rows(const uint64_t*, size_t, int, Rank*);

}  // namespace feltwork
