// A small seeded generator that gives the same numbers on every platform.
#pragma once

#include <cstdint>

namespace feltwork {

// SplitMix64 (Steele, Lea and Flood, 2014). Quick and well mixed, but not for secrets.
class Random {
public:
    // Each stream of a seed starts at an unrelated point, so parts of a job can run in any order.
    explicit Random(uint64_t seed, uint64_t stream = 0) : state(mix(mix(seed) + stream)) {}

    uint64_t next() { return mix(state += STEP); }

    // 0 to bound - 1. No value's chance is off by more than 2^-32.
    uint32_t below(uint32_t bound) { return uint32_t((next() >> 32) * bound >> 32); }

    // At least 0 and less than 1.
    double uniform() { return double(next() >> 11) * 0x1p-53; }

    // What uniform() would give after `skipped` other numbers.
    double uniform_at(uint64_t skipped) const {
        Random later = *this;
        later.state += skipped * STEP;
        return later.uniform();
    }

private:
    static constexpr uint64_t STEP = 0x9E3779B97F4A7C15;

    static uint64_t mix(uint64_t x) {
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
        x = (x ^ x >> 27) * 0x94D049BB133111EB;
        return x ^ x >> 31;
    }

    uint64_t state;
};

}  // namespace feltwork
