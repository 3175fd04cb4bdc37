// Ranking hands in bulk.
#include "evaluator.hpp"

#include <algorithm>

#include "lanes.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace feltwork {
namespace {

constexpr size_t BLOCK_HANDS = 256;

bool rank_rows_portable(const uint8_t* cards, size_t count, int width, Rank* ranks) {
    for (size_t first = 0; first < count; first += BLOCK_HANDS) {
        const size_t block = std::min(BLOCK_HANDS, count - first);
        Hand hands[BLOCK_HANDS];
        for (size_t i = 0; i < block; ++i) {
            Hand hand;
            CardSet seen = 0;
            for (int column = 0; column < width; ++column) {
                const uint8_t card = *cards++;
                if (card >= DECK_SIZE) return false;
                hand += Hand::of(card);
                seen |= Hand::of(card).bits;
            }
            if (hand.cards() != (seen & ALL_CARDS)) return false;
            hands[i] = hand;
        }
        rank_hands({}, hands, block, ranks + first, width);
    }
    return true;
}

#ifdef __x86_64__
constexpr size_t STEP_ROWS = 32;
using Bytes = uint8_t __attribute__((vector_size(32)));

// Turns 32 rows into one vector for each column. Reads up to six bytes past the last row.
// The rows are taken in the order that the unpacking in rank_rows_avx2 undoes.
template <int W>
AVX2 inline void load_columns(const uint8_t* cards, __m256i (&columns)[8]) {
    const __m256i interleave = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, W, 1, W + 1, 2, W + 2, 3, W + 3, 4, W + 4, 5, W + 5, 6, W + 6, 7, W + 7));
    for (int i = 0; i < 8; ++i) {
        const uint8_t* two_rows = cards + W * (i / 2 * 8 + i % 2 * 2);
        const __m128i low = _mm_loadu_si128(reinterpret_cast<const __m128i*>(two_rows));
        const __m128i high = _mm_loadu_si128(reinterpret_cast<const __m128i*>(two_rows + 4 * W));
        columns[i] = _mm256_shuffle_epi8(_mm256_set_m128i(high, low), interleave);
    }
    for (int round = 0; round < 3; ++round) {
        __m256i next[8];
        for (int i = 0; i < 4; ++i) {
            next[2 * i] = _mm256_unpacklo_epi16(columns[i], columns[i + 4]);
            next[2 * i + 1] = _mm256_unpackhi_epi16(columns[i], columns[i + 4]);
        }
        for (int i = 0; i < 8; ++i) columns[i] = next[i];
    }
}

template <int W>
AVX2 bool rank_rows_avx2(const uint8_t* cards, size_t steps, Rank* ranks) {
    // By rank, the two bytes of what a card adds to its suit in a Hand.
    const __m256i low_byte = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0));
    const __m256i high_byte = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(32, 32, 32, 32, 32, 32, 32, 32, 33, 34, 36, 40, 48, 0, 0, 0));
    Bytes worst{};  // The highest card, or 255 once a card has come twice.
    for (; steps; --steps, cards += STEP_ROWS * W, ranks += STEP_ROWS) {
        __m256i columns[8];
        load_columns<W>(cards, columns);
        Bytes low[SUIT_COUNT] = {}, high[SUIT_COUNT] = {};
#pragma GCC unroll 7
        for (int i = 0; i < W; ++i) {
            const Bytes card = Bytes(columns[i]);
            worst = card > worst ? card : worst;
            for (int j = 0; j < i; ++j) worst |= Bytes(card == Bytes(columns[j]));
            const Bytes low_bit = Bytes(_mm256_shuffle_epi8(low_byte, __m256i(card >> 2)));
            const Bytes high_bit = Bytes(_mm256_shuffle_epi8(high_byte, __m256i(card >> 2)));
            for (uint8_t suit = 0; suit < SUIT_COUNT; ++suit) {
                // The last suit takes every card here, and gives the others' back below.
                const Bytes in_suit = suit == 3 ? ~Bytes{} : Bytes((card & 3) == suit);
                low[suit] += low_bit & in_suit;
                high[suit] += high_bit & in_suit;
            }
        }
        low[3] -= low[0] + low[1] + low[2];
        high[3] -= high[0] + high[1] + high[2];
#pragma GCC unroll 2
        for (int half = 0; half < 2; ++half) {
            Lanes16 suits[SUIT_COUNT];
            for (int suit = 0; suit < SUIT_COUNT; ++suit) {
                const __m256i a = __m256i(low[suit]), b = __m256i(high[suit]);
                suits[suit] = Lanes16(half ? _mm256_unpackhi_epi8(a, b) : _mm256_unpacklo_epi8(a, b));
            }
            const SplitRank<Lanes16> rank = rank_suits(suits, W);
            const __m256i a = __m256i(rank.low), b = __m256i(rank.high);
            __m256i* out = reinterpret_cast<__m256i*>(ranks) + 2 * half;
            _mm256_storeu_si256(out, _mm256_unpacklo_epi16(a, b));
            _mm256_storeu_si256(out + 1, _mm256_unpackhi_epi16(a, b));
        }
    }
    return _mm256_movemask_epi8(__m256i(worst >= DECK_SIZE)) == 0;
}
#endif

}  // namespace

void rank_hands(Hand shared, const Hand* hands, size_t count, Rank* ranks, int size) {
    on_best_path([=](auto path) ALWAYS_INLINE {
        using V = typename decltype(path)::Lanes;
        for (size_t first = 0; first < count; first += BLOCK_HANDS) {
            const size_t block = std::min(BLOCK_HANDS, count - first);
            alignas(V) uint16_t by_suit[SUIT_COUNT][BLOCK_HANDS], high[BLOCK_HANDS], low[BLOCK_HANDS];
            for (size_t i = 0; i < block; ++i)
                for (int suit = 0; suit < SUIT_COUNT; ++suit)
                    by_suit[suit][i] = hands[first + i].suit(suit);
            for (size_t i = block; i % path.WIDTH; ++i)
                for (auto& suit : by_suit) suit[i] = 0;
            for (size_t i = 0; i < block; i += path.WIDTH) {
                V suits[SUIT_COUNT];
                for (int suit = 0; suit < SUIT_COUNT; ++suit) {
                    suits[suit] = V{} + shared.suit(suit);
                    add_lanes(suits[suit], by_suit[suit] + i);
                }
                const SplitRank<V> rank = rank_suits(suits, size);
                std::memcpy(high + i, &rank.high, sizeof(V));
                std::memcpy(low + i, &rank.low, sizeof(V));
            }
            for (size_t i = 0; i < block; ++i) ranks[first + i] = high[i] << 16 | low[i];
        }
    });
}

bool rank_rows(const uint8_t* cards, size_t count, int width, Rank* ranks) {
    size_t done = 0;
#ifdef __x86_64__
    constexpr size_t OVERREAD_ROWS = 2;
    if (use_avx2 && count > OVERREAD_ROWS) {
        const size_t steps = (count - OVERREAD_ROWS) / STEP_ROWS;
        const auto tuned =
            width == 7 ? rank_rows_avx2<7> : width == 6 ? rank_rows_avx2<6> : rank_rows_avx2<5>;
        if (!tuned(cards, steps, ranks)) return false;
        done = steps * STEP_ROWS;
    }
#endif
    return rank_rows_portable(cards + done * width, count - done, width, ranks + done);
}

}  // namespace feltwork
