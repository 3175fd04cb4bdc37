// Getting hands into and out of AVX2 lanes. The ranking itself is rank_suits, as everywhere.
#pragma once
#ifdef __x86_64__

#include <immintrin.h>

#include "lanes.hpp"

namespace feltwork::avx2 {

using Bytes = uint8_t __attribute__((vector_size(32)));

AVX2 inline __m256i load_halves(const void* low, const void* high) {
    return _mm256_set_m128i(_mm_loadu_si128(static_cast<const __m128i*>(high)),
                            _mm_loadu_si128(static_cast<const __m128i*>(low)));
}

// Three perfect shuffles of 16-bit values, within each 128-bit half. For N = 8 that transposes
// the vectors; for N = 4 it deals every fourth value to the same vector.
template <int N>
AVX2 ALWAYS_INLINE inline void transpose(__m256i (&rows)[N]) {
    for (int round = 0; round < 3; ++round) {
        __m256i next[N];
        for (int i = 0; i < N / 2; ++i) {
            next[2 * i] = _mm256_unpacklo_epi16(rows[i], rows[i + N / 2]);
            next[2 * i + 1] = _mm256_unpackhi_epi16(rows[i], rows[i + N / 2]);
        }
        for (int i = 0; i < N; ++i) rows[i] = next[i];
    }
}

// Unpacking keeps to 128-bit halves, so ranks come out in order only if the low half is loaded
// with hands 0-3, 8-11, ... and the high half with the four after each. This is the i-th two.
constexpr int two_hands(int i) { return i / 2 * 8 + i % 2 * 2; }

AVX2 ALWAYS_INLINE inline void rank_sixteen(const Lanes16 (&suits)[SUIT_COUNT], int size,
                                            Rank* ranks) {
    const SplitRank<Lanes16> rank = rank_suits(suits, size);
    __m256i* out = reinterpret_cast<__m256i*>(ranks);
    _mm256_storeu_si256(out, _mm256_unpacklo_epi16(__m256i(rank.low), __m256i(rank.high)));
    _mm256_storeu_si256(out + 1, _mm256_unpackhi_epi16(__m256i(rank.low), __m256i(rank.high)));
}

// Returns how many hands it ranked: all but the last few.
AVX2 inline size_t rank_hands(Hand shared, const Hand* hands, size_t count, Rank* ranks, int size) {
    size_t done = 0;
    for (; done + 16 <= count; done += 16) {
        __m256i rows[SUIT_COUNT];
        for (int i = 0; i < SUIT_COUNT; ++i)
            rows[i] = load_halves(hands + done + two_hands(i), hands + done + two_hands(i) + 4);
        transpose(rows);
        Lanes16 suits[SUIT_COUNT];
        for (int suit = 0; suit < SUIT_COUNT; ++suit)
            suits[suit] = Lanes16(rows[suit]) + shared.suit(suit);
        rank_sixteen(suits, size, ranks + done);
    }
    return done;
}

// Ranks 32 rows of W bytes, reading up to six bytes past them. Raises `worst` to the highest card,
// or to 255 if a card comes twice.
template <int W>
AVX2 ALWAYS_INLINE inline void rank_32_rows(const uint8_t* cards, Rank* ranks, Bytes& worst) {
    const __m256i interleave = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, W, 1, W + 1, 2, W + 2, 3, W + 3, 4, W + 4, 5, W + 5, 6, W + 6, 7, W + 7));
    // By rank, the two bytes of what a card adds to its suit in a Hand.
    const __m256i low_byte = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0));
    const __m256i high_byte = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(32, 32, 32, 32, 32, 32, 32, 32, 33, 34, 36, 40, 48, 0, 0, 0));

    __m256i columns[8];
    for (int i = 0; i < 8; ++i) {
        const uint8_t* two_rows = cards + W * two_hands(i);
        columns[i] = _mm256_shuffle_epi8(load_halves(two_rows, two_rows + 4 * W), interleave);
    }
    transpose(columns);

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

    Lanes16 first[SUIT_COUNT], second[SUIT_COUNT];
    for (int suit = 0; suit < SUIT_COUNT; ++suit) {
        first[suit] = Lanes16(_mm256_unpacklo_epi8(__m256i(low[suit]), __m256i(high[suit])));
        second[suit] = Lanes16(_mm256_unpackhi_epi8(__m256i(low[suit]), __m256i(high[suit])));
    }
    rank_sixteen(first, W, ranks);
    rank_sixteen(second, W, ranks + 16);
}

// The next 32 * SHRINK bytes of integers, each made SHRINK times narrower. Packing saturates, so
// a number that is no card never becomes one.
template <int SHRINK, class T>
AVX2 ALWAYS_INLINE inline __m256i load_narrowed(const T* values) {
    if constexpr (SHRINK == 1) {
        return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(values));
    } else {
        const __m256i a = load_narrowed<SHRINK / 2>(values);
        const __m256i b = load_narrowed<SHRINK / 2>(values + 16 * SHRINK / sizeof(T));
        const __m256i packed =
            SHRINK == sizeof(T) ? _mm256_packs_epi16(a, b) : _mm256_packs_epi32(a, b);
        return _mm256_permute4x64_epi64(packed, 0b11'01'10'00);
    }
}

template <int W, class T>
AVX2 ALWAYS_INLINE inline void narrow_32_rows(const T* cards, __m256i* bytes) {
    constexpr size_t AHEAD_BYTES = 4096, LINE_BYTES = 64;  // Wide rows are bound by memory.
    for (size_t at = 0; at < 32 * W * sizeof(T); at += LINE_BYTES)
        __builtin_prefetch(reinterpret_cast<const void*>(uintptr_t(cards) + AHEAD_BYTES + at));
    for (int i = 0; i < W; ++i) bytes[i] = load_narrowed<sizeof(T)>(cards + 32 * i);
}

// As feltwork::rank_rows, but for the last few rows. Sets `done` to the number ranked.
template <int W, class T>
AVX2 bool rank_rows(const T* cards, size_t count, Rank* ranks, size_t& done) {
    Bytes worst{};
    size_t row = 0;
    if constexpr (sizeof(T) == 1) {
        constexpr size_t OVERREAD_ROWS = 2;
        for (; row + 32 + OVERREAD_ROWS <= count; row += 32)
            rank_32_rows<W>(cards + row * W, ranks + row, worst);
    } else if (count >= 32) {
        // Narrowing runs a step ahead, since a load stalls on bytes that were only just stored.
        __m256i bytes[2][W + 1] = {};
        narrow_32_rows<W>(cards, bytes[0]);
        for (int now = 0; row + 32 <= count; row += 32, now ^= 1) {
            if (row + 64 <= count) narrow_32_rows<W>(cards + (row + 32) * W, bytes[now ^ 1]);
            rank_32_rows<W>(reinterpret_cast<const uint8_t*>(bytes[now]), ranks + row, worst);
        }
    }
    done = row;
    return _mm256_movemask_epi8(__m256i(worst >= DECK_SIZE)) == 0;
}

}  // namespace feltwork::avx2

#endif
