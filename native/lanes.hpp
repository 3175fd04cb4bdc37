// Vector instructions, chosen at run time.
#pragma once

#include <atomic>
#include <cstdint>
#include <cstring>

#include "evaluator.hpp"

// A function marked TUNED is compiled for AVX2 too. Clang cannot do that to a template.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define TUNED __attribute__((target_clones("avx2", "default")))
#else
#define TUNED
#endif
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace feltwork {

using Lanes8 = uint16_t __attribute__((vector_size(16)));   // Any processor: SSE2, NEON.
using Lanes16 = uint16_t __attribute__((vector_size(32)));  // AVX2.

template <class V>
struct Path {
    using Lanes = V;
    static constexpr int WIDTH = sizeof(V) / sizeof(uint16_t);
};

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2")))

inline bool has_avx2() {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2");
}

template <class Work>
AVX2 auto on_avx2(const Work& work) {
    return work(Path<Lanes16>{});
}
#else
inline bool has_avx2() { return false; }
#endif

inline std::atomic<bool> use_avx2{has_avx2()};

// Calls `work(path)`, an ALWAYS_INLINE lambda, which is thereby compiled once for each path.
template <class Work>
auto on_best_path(const Work& work) {
#ifdef __x86_64__
    if (use_avx2) return on_avx2(work);
#endif
    return work(Path<Lanes8>{});
}

template <class V>
ALWAYS_INLINE inline void add_lanes(V& sum, const uint16_t* values) {
    V loaded;
    std::memcpy(&loaded, values, sizeof loaded);
    sum += loaded;
}

// Arithmetic on the tiniest floats is a hundred times slower, and reaches and regrets shrink
// towards them. Arm flushes them as x86 does, so that a solve gives the same result on both.
struct NoSubnormals {
#ifdef __x86_64__
    const unsigned before = _mm_getcsr();
    NoSubnormals() { _mm_setcsr(before | 0x8040); }  // Flush to zero, and denormals are zero.
    ~NoSubnormals() { _mm_setcsr(before); }
#elif defined(__aarch64__)
    uint64_t before;
    NoSubnormals() {
        asm volatile("mrs %0, fpcr" : "=r"(before));
        set(before | 1 << 24);  // FZ, which does both.
    }
    ~NoSubnormals() { set(before); }
    static void set(uint64_t fpcr) { asm volatile("msr fpcr, %0" : : "r"(fpcr) : "memory"); }
#endif
};

}  // namespace feltwork
