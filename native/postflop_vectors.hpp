// Vectors of floats, and the tables of regrets and strategy sums in 32 or 16 bits.
// Nothing here adds across lanes, so a result does not depend on the width of a vector.
#pragma once

#include <sys/mman.h>

#include <cstdlib>
#include <memory>
#include <new>

#include "lanes.hpp"

#pragma GCC diagnostic ignored "-Wpsabi"  // Whatever passes a wide vector is inlined.

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, decltype(a < b){__VA_ARGS__})
#endif

namespace feltwork::postflop {

constexpr size_t CACHE_LINE = 64;

using Floats4 = float __attribute__((vector_size(16)));
using Floats8 = float __attribute__((vector_size(32)));
template <class Path> using FloatsOf = std::conditional_t<Path::WIDTH == 16, Floats8, Floats4>;
template <class V> constexpr int LANES = sizeof(V) / sizeof(float);

template <class V> ALWAYS_INLINE inline V load(const void* from) {
    V loaded;
    std::memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

template <class V> ALWAYS_INLINE inline void store(float* to, const V& value) {
    typedef float Unaligned __attribute__((vector_size(sizeof(V)), aligned(4)));
    *reinterpret_cast<Unaligned*>(to) = value;  // Unlike memcpy, it can alias only floats.
}

template <class V> ALWAYS_INLINE inline V larger(const V& a, const V& b) { return a > b ? a : b; }

ALWAYS_INLINE inline void transpose(Floats4 (&m)[4]) {
    const Floats4 a = SHUFFLE(m[0], m[1], 0, 4, 1, 5), b = SHUFFLE(m[0], m[1], 2, 6, 3, 7);
    const Floats4 c = SHUFFLE(m[2], m[3], 0, 4, 1, 5), d = SHUFFLE(m[2], m[3], 2, 6, 3, 7);
    m[0] = SHUFFLE(a, c, 0, 1, 4, 5), m[1] = SHUFFLE(a, c, 2, 3, 6, 7);
    m[2] = SHUFFLE(b, d, 0, 1, 4, 5), m[3] = SHUFFLE(b, d, 2, 3, 6, 7);
}

ALWAYS_INLINE inline void transpose(Floats8 (&m)[8]) {
    Floats8 pairs[8], fours[8];
    for (int k = 0; k < 8; k += 2) {
        pairs[k] = SHUFFLE(m[k], m[k + 1], 0, 8, 1, 9, 4, 12, 5, 13);
        pairs[k + 1] = SHUFFLE(m[k], m[k + 1], 2, 10, 3, 11, 6, 14, 7, 15);
    }
    for (int k = 0; k < 8; k += 4)
        for (int half = 0; half < 2; ++half) {
            const Floats8 a = pairs[k + half], b = pairs[k + half + 2];
            fours[k + 2 * half] = SHUFFLE(a, b, 0, 1, 8, 9, 4, 5, 12, 13);
            fours[k + 2 * half + 1] = SHUFFLE(a, b, 2, 3, 10, 11, 6, 7, 14, 15);
        }
    for (int k = 0; k < 4; ++k) {
        m[k] = SHUFFLE(fours[k], fours[k + 4], 0, 1, 2, 3, 8, 9, 10, 11);
        m[k + 4] = SHUFFLE(fours[k], fours[k + 4], 4, 5, 6, 7, 12, 13, 14, 15);
    }
}

// Zeroes, aligned to a cache line. A large one takes up memory only as it is written.
template <class T> class Buffer {
public:
    explicit Buffer(size_t count = 0)
        : block(std::calloc(count * sizeof(T) + CACHE_LINE, 1), std::free) {
        if (!block) throw std::bad_alloc();
        const uintptr_t address = reinterpret_cast<uintptr_t>(block.get());
        start = reinterpret_cast<T*>((address + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
#ifdef MADV_HUGEPAGE
        if (count * sizeof(T) >= 2 * HUGE_PAGE) {
            const uintptr_t skipped = HUGE_PAGE - address % HUGE_PAGE;
            madvise(reinterpret_cast<void*>(address + skipped), count * sizeof(T) - skipped,
                    MADV_HUGEPAGE);
        }
#endif
    }
    T* data() const { return start; }

private:
    static constexpr size_t HUGE_PAGE = 2 << 20;
    std::unique_ptr<void, void (*)(void*)> block;
    T* start;
};

struct Cells {  // One decision's part of a table, on one board.
    size_t first, scale;
    int count;
};

// A compact table holds 16-bit integers, and a scale for each decision on each board.
class Table {
public:
    Table() = default;
    Table(size_t cells, size_t decisions, bool compact)
        : compact(compact), wide(compact ? 0 : cells), narrow(compact ? cells : 0),
          scales(compact ? decisions : 0) {}

    const char* address(size_t cell) const {
        if (compact) return reinterpret_cast<const char*>(narrow.data() + cell);
        return reinterpret_cast<const char*>(wide.data() + cell);
    }

    // The cells as floats: in place, or else unpacked into `spare`.
    ALWAYS_INLINE float* open(const Cells& cells, float* spare) const {
        if (!compact) return wide.data() + cells.first;
        const int16_t* packed = narrow.data() + cells.first;
        const float scale = scales.data()[cells.scale];
        for (int i = 0; i < cells.count; ++i) spare[i] = float(packed[i]) * scale;
        return spare;
    }

    // Keeps the changes to what `open` returned. A magnitude is rounded down after adding `dither`,
    // from 0 to 1. As that varies, changes of less than one step add up, and are not lost.
    template <class V>
    ALWAYS_INLINE void close(const Cells& cells, const float* opened, float dither) const {
        if (!compact) return;
        V high{}, low{};
        for (int i = 0; i < cells.count; i += LANES<V>) {
            const V value = load<V>(opened + i);
            high = larger(high, value), low = larger(low, -value);
        }
        float most = SMALLEST_PEAK;
        for (int k = 0; k < LANES<V>; ++k) most = std::max({most, high[k], low[k]});
        scales.data()[cells.scale] = most / STEPS;
        const float factor = STEPS / most;
        int16_t* packed = narrow.data() + cells.first;
        for (int i = 0; i < cells.count; ++i)
            packed[i] =
                int16_t(int32_t(opened[i] * factor + __builtin_copysignf(dither, opened[i])));
    }

private:
    static constexpr float SMALLEST_PEAK = 1e-25f;  // Keeps the scale and its inverse finite.
    static constexpr float STEPS = INT16_MAX - 1;  // One more is for the dither.
    bool compact = false;
    Buffer<float> wide;
    Buffer<int16_t> narrow;
    Buffer<float> scales;
};

}  // namespace feltwork::postflop
