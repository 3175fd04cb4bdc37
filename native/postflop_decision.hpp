// One decision on one board, for all of its actor's holes: regret matching and the updates of
// discounted CFR (Brown and Sandholm, 2019).
#pragma once

#include "postflop_streets.hpp"
#include "postflop_vectors.hpp"

namespace feltwork::postflop {

enum class Mode {
    Train,    // Both play their current strategies, and the tables are updated.
    Average,  // Both play their average strategies.
    Best,     // The traverser plays a best response to the average, within his own locks.
    Respond,  // As Best, and the best moves become his current strategy.
};

struct Pass {
    Mode mode;
    int traverser;
    float keep_positive = 1, keep_negative = 1;  // The discounts of the regrets so far.
    float weight = 0;  // In the average: of this iteration, or else of the current strategy.
    float dither = 0.5f;

    bool maximises() const { return mode == Mode::Best || mode == Mode::Respond; }
    bool writes_regrets() const { return mode == Mode::Train || mode == Mode::Respond; }
};

// Each table is moves x `width`. A lock holds a fixed chance, or a negative number for a move
// that is free. The free moves share what the fixed ones leave.
struct Decision {
    int moves, width;
    float *regrets, *sums;
    const float *range, *lock;
};

// MOVES is the number of moves, for training with no lock. 0 is for any decision in any pass.
template <class V, int MOVES> struct Kernel {
    static constexpr int MOST = MOVES ? MOVES : MAX_MOVES;
    static constexpr float NEGLIGIBLE = 1e-30f;
    const Decision d;
    const Pass pass;

    ALWAYS_INLINE int moves() const { return MOVES ? MOVES : d.moves; }
    ALWAYS_INLINE bool locked() const { return !MOVES && d.lock; }
    ALWAYS_INLINE bool training() const { return MOVES || pass.mode == Mode::Train; }
    ALWAYS_INLINE V cell(const float* table, int move, int i) const {
        return load<V>(table + move * d.width + i);
    }
    ALWAYS_INLINE V if_free(int move, int i, const V& value, const V& otherwise = V{}) const {
        if (!locked()) return value;
        return cell(d.lock, move, i) < 0 ? value : otherwise;
    }

    // Scales the free moves' weights to add up to 1. They are even if none has any weight.
    ALWAYS_INLINE void normalise(V* mix, int i) const {
        const V one = V{} + 1;
        V total{}, free{};
        for (int a = 0; a < moves(); ++a)
            total += if_free(a, i, mix[a]), free += if_free(a, i, one);
        const V even = total > NEGLIGIBLE ? V{} : one;
        const V scale = one / (total + even * larger(free, one));
        for (int a = 0; a < moves(); ++a) mix[a] = if_free(a, i, (mix[a] + even) * scale);
    }

    // The average has a trace of the current strategy. That decides for a hole which has not come
    // here since the first iterations, when it knew nothing.
    ALWAYS_INLINE void free_mix(V* mix, int i) const {
        for (int a = 0; a < moves(); ++a) mix[a] = larger(cell(d.regrets, a, i), V{});
        normalise(mix, i);
        if (training()) return;
        const V trace = load<V>(d.range + i) * pass.weight;
        for (int a = 0; a < moves(); ++a) mix[a] = cell(d.sums, a, i) + trace * mix[a];
        normalise(mix, i);
    }

    ALWAYS_INLINE V free_share(int i) const {
        V left = V{} + 1, any{};
        for (int a = 0; a < moves(); ++a) {
            left -= larger(cell(d.lock, a, i), V{});
            any = if_free(a, i, V{} + 1, any);
        }
        return any * larger(left, V{});
    }

    // An opponent's node: splits his reach among rows that are `stride` apart.
    ALWAYS_INLINE void split(const float* cfreach, float* children, size_t stride) const {
        for (int i = 0; i < d.width; i += LANES<V>) {
            V mix[MOST];
            free_mix(mix, i);
            if (locked()) {
                const V share = free_share(i);
                for (int a = 0; a < moves(); ++a)
                    mix[a] = if_free(a, i, share * mix[a], cell(d.lock, a, i));
            }
            const V reach = load<V>(cfreach + i);
            for (int a = 0; a < moves(); ++a) {
                const V part = reach * mix[a];
                store(children + a * stride + i, part);
                if (training())
                    store(d.sums + a * d.width + i, cell(d.sums, a, i) + part * pass.weight);
            }
        }
    }

    // A traverser's node: its value from those of the moves, in rows that are `stride` apart.
    ALWAYS_INLINE void choose(const float* children, size_t stride, float* cfv) const {
        for (int i = 0; i < d.width; i += LANES<V>) {
            V values[MOST], value{};
            for (int a = 0; a < moves(); ++a) values[a] = load<V>(children + a * stride + i);
            if (!MOVES && pass.maximises()) {
                value -= 1 / NEGLIGIBLE;
                for (int a = 0; a < moves(); ++a)
                    value = larger(value, if_free(a, i, values[a], value));
                for (int a = 0; a < moves() && pass.mode == Mode::Respond; ++a)
                    store(d.regrets + a * d.width + i, values[a] == value ? V{} + 1 : V{});
            } else {
                V mix[MOST];
                free_mix(mix, i);
                for (int a = 0; a < moves(); ++a) value += mix[a] * values[a];
            }
            for (int a = 0; a < moves() && training(); ++a) {
                const V regret = cell(d.regrets, a, i);
                const V kept =
                    regret * (regret > 0 ? V{} + pass.keep_positive : V{} + pass.keep_negative);
                store(d.regrets + a * d.width + i, if_free(a, i, kept + (values[a] - value)));
            }
            if (locked()) {
                value *= free_share(i);
                for (int a = 0; a < moves(); ++a)
                    value += larger(cell(d.lock, a, i), V{}) * values[a];
            }
            store(cfv + i, value);
        }
    }
};

// Calls `work(kernel)`, an ALWAYS_INLINE lambda, with the quickest kernel for the decision.
template <class V, class Work>
ALWAYS_INLINE inline void with_kernel(const Decision& d, const Pass& pass, const Work& work) {
    switch (pass.mode == Mode::Train && !d.lock ? d.moves : 0) {
        case 2: return work(Kernel<V, 2>{d, pass});
        case 3: return work(Kernel<V, 3>{d, pass});
        case 4: return work(Kernel<V, 4>{d, pass});
        case 5: return work(Kernel<V, 5>{d, pass});
        default: return work(Kernel<V, 0>{d, pass});
    }
}

}  // namespace feltwork::postflop
