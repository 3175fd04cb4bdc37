// One pass of counterfactual regret minimisation (CFR), for all of a player's holdings at once.
//
// The traverser is the player whose regrets are updated. `reach` is the opponent's reach probability
// for each holding, and `cfv` receives the traverser's counterfactual value for each. An information
// set is a node, a class of board and a bucket.
#pragma once

#include <atomic>
#include <thread>

#include "holdings.hpp"
#include "lanes.hpp"
#include "random.hpp"

namespace feltwork::cfr {

constexpr int SHOWDOWN = -1, FOLDED = -2;

struct Node {
    int32_t actor, street, first, count, row;  // Children are adjacent, and so are their rows.
};

struct Street {  // Two arrays of board classes x rows x buckets.
    float *regrets, *cumulative_strategy;
    size_t classes, rows, buckets;
};

struct Game {
    std::vector<Node> nodes;
    std::vector<float> stakes;  // At a showdown what the winner wins; at a fold what seat 0 wins.
    std::vector<Street> streets;
    size_t deepest_rows = 0;  // Bounds the scratch space of any path.
};

enum Strategy { CURRENT, AVERAGE, BEST };

struct Pass {
    int traverser;
    Strategy own, other;
    float weight, average_weight;  // Of the traverser's regrets; of the opponent's strategy.
    float keep_positive, keep_negative;  // The discounts on earlier regrets.
    float rare;  // A line with less reach is walked only now and then, and scaled up.
    uint64_t seed;
};

// The subtrees after the first street share no information set, so threads can divide them.
struct Subtree {
    int node;
    std::vector<float> reach, values;
};

class Traversal {
public:
    Traversal(const Game& game, const Pass& pass, size_t width)
        : game(game), pass(pass), scratch(new float[game.deepest_rows * width]),
          top(scratch.get()) {}

    std::vector<Subtree>* subtrees = nullptr;
    // With threads, the first street is traversed twice. `listing` only collects the subtrees.
    // The second time, their values are read back in the same order.
    bool listing = false;

    void traverse(int at, int street, const Holdings& held, const float* reach, float* cfv) {
        const Node& node = game.nodes[at];
        if (node.street > street) {
            if (!subtrees) return chance_node(at, street, held, reach, cfv);
            if (listing) {
                subtrees->push_back({at, {reach, reach + held.size}, {}});
                std::fill_n(cfv, held.size, 0.f);
            } else {
                std::copy_n((*subtrees)[next_subtree++].values.data(), held.size, cfv);
            }
        } else if (node.actor == SHOWDOWN) {
            held.showdown(reach, game.stakes[at], cfv);
        } else if (node.actor == FOLDED) {
            held.against_all(reach, pass.traverser ? -game.stakes[at] : game.stakes[at], cfv);
        } else {
            float* const mark = top;
            if (node.actor == pass.traverser) traverser_node(node, held, reach, cfv);
            else opponent_node(node, held, reach, cfv);
            top = mark;
        }
    }

private:
    // Deals the next street. Over several deals, a holding's value is its mean over the opponent's
    // reach that it does not block.
    void chance_node(int at, int street, const Holdings& held, const float* reach, float* cfv) {
        float* const mark = top;
        const bool several = held.branches.size() > 1;
        float* unblocked = zeros(held.size);
        std::fill_n(cfv, held.size, 0.f);
        for (const auto& [becomes, next] : held.branches) {
            float* const inner = top;
            // One spare float in front takes index -1, the holdings that the new cards block.
            float *next_reach = zeros(next->size + 1) + 1, *values = zeros(next->size + 1) + 1;
            for (int i = 0; i < held.size; ++i) next_reach[becomes[i]] += reach[i];
            traverse(at, street + 1, *next, next_reach, values);
            for (int i = 0; i < held.size; ++i) cfv[i] += values[becomes[i]];
            if (several) {
                next->against_all(next_reach, 1, values);
                for (int i = 0; i < held.size; ++i) unblocked[i] += values[becomes[i]];
            }
            top = inner;
        }
        if (several) {
            float* all = allocate(held.size);
            held.against_all(reach, 1, all);
            for (int i = 0; i < held.size; ++i) cfv[i] *= unblocked[i] > 0 ? all[i] / unblocked[i] : 0;
        }
        top = mark;
    }

    // The value of each action, their mean under the strategy, and then the regret update.
    TUNED void traverser_node(const Node& node, const Holdings& held, const float* reach,
                              float* __restrict cfv) {
        const int size = held.size, buckets = int(game.streets[node.street].buckets);
        float* const values = allocate(node.count * size);
        for (int a = 0; a < node.count; ++a)
            traverse(node.first + a, node.street, held, reach, values + a * size);
        if (pass.own == BEST) {
            std::copy_n(values, size, cfv);
            for (int a = 1; a < node.count; ++a)
                for (int i = 0; i < size; ++i) cfv[i] = std::max(cfv[i], values[a * size + i]);
            return;
        }
        const float* chances = strategy(node, held, pass.own);
        std::fill_n(cfv, size, 0.f);
        for (int a = 0; a < node.count; ++a) {
            const float* chance = by_holding(held, chances + a * buckets);
            for (int i = 0; i < size; ++i) cfv[i] += chance[i] * values[a * size + i];
        }
        if (listing || !pass.weight) return;

        // The regret update: R(I, a) = discount * R(I, a) + weight * (v(I, a) - v(I)).
        float* const regrets = game.streets[node.street].regrets + offset(node, held);
        const float weight = pass.weight, positive = pass.keep_positive, negative = pass.keep_negative;
        for (int a = 0; a < node.count; ++a) {
            float* __restrict regret = regrets + a * buckets;
            float* __restrict gain = values + a * size;  // Overwrites the action's values.
            for (int i = 0; i < size; ++i) gain[i] = (gain[i] - cfv[i]) * held.holes[i];
            const float* added = by_bucket(held, gain, buckets);
            for (int k = 0; k < buckets; ++k)
                regret[k] = regret[k] * (regret[k] > 0 ? positive : negative) + weight * added[k];
        }
    }

    // Adds to the opponent's cumulative strategy, and splits its reach among its actions.
    TUNED void opponent_node(const Node& node, const Holdings& held, const float* reach,
                             float* __restrict cfv) {
        const int size = held.size, buckets = int(game.streets[node.street].buckets);
        const float* chances = strategy(node, held, pass.other);
        if (const float weight = listing ? 0 : pass.average_weight) {
            float* __restrict sums = game.streets[node.street].cumulative_strategy + offset(node, held);
            const float* bucket_reach = by_bucket(held, reach, buckets);
            for (int a = 0; a < node.count; ++a)
                for (int k = 0; k < buckets; ++k)
                    sums[a * buckets + k] += weight * bucket_reach[k] * chances[a * buckets + k];
        }
        float *next_reach = allocate(size), *values = allocate(size);
        std::fill_n(cfv, size, 0.f);
        for (int a = 0; a < node.count; ++a) {
            const float* chance = by_holding(held, chances + a * buckets);
            for (int i = 0; i < size; ++i) next_reach[i] = reach[i] * chance[i];
            const float total = sum_of(next_reach, size);
            if (total <= 0) continue;
            // Importance sampling: follow a rare line with chance total / rare, and scale it up.
            if (total < pass.rare && node.street && game.nodes[node.first + a].count) {
                const uint64_t place = uint64_t(held.board_class) << 32 | (node.first + a);
                if (Random(pass.seed, place).uniform() * pass.rare >= total) continue;
                const float scale = pass.rare / total;
                for (int i = 0; i < size; ++i) next_reach[i] *= scale;
            }
            traverse(node.first + a, node.street, held, next_reach, values);
            for (int i = 0; i < size; ++i) cfv[i] += values[i];
        }
    }

    // Regret matching for CURRENT, or the average strategy. It is uniform where no weight is positive.
    ALWAYS_INLINE const float* strategy(const Node& node, const Holdings& held, Strategy play) {
        constexpr float MIN_WEIGHT = 1e-20f;
        const Street& street = game.streets[node.street];
        const int buckets = int(street.buckets);
        const float* table = play == CURRENT ? street.regrets : street.cumulative_strategy;
        const float* source = table + offset(node, held);
        float *__restrict chances = allocate(node.count * buckets), *__restrict scale = zeros(buckets);
        for (int a = 0; a < node.count; ++a)
            for (int k = 0; k < buckets; ++k)
                scale[k] += chances[a * buckets + k] = std::max(source[a * buckets + k], MIN_WEIGHT);
        for (int k = 0; k < buckets; ++k) scale[k] = 1 / scale[k];
        for (int a = 0; a < node.count; ++a)
            for (int k = 0; k < buckets; ++k) chances[a * buckets + k] *= scale[k];
        return chances;
    }

    ALWAYS_INLINE const float* by_holding(const Holdings& held, const float* given) {
        if (held.buckets.empty()) return given;
        float* __restrict spread = allocate(held.size);
        for (int i = 0; i < held.size; ++i) spread[i] = given[held.buckets[i]];
        return spread;
    }

    ALWAYS_INLINE const float* by_bucket(const Holdings& held, const float* given, int buckets) {
        if (held.buckets.empty()) return given;
        float* sums = zeros(buckets);
        for (int i = 0; i < held.size; ++i) sums[held.buckets[i]] += given[i];
        return sums;
    }

    size_t offset(const Node& node, const Holdings& held) const {
        const Street& street = game.streets[node.street];
        return (held.board_class * street.rows + node.row) * street.buckets;
    }
    // Scratch space is a stack: each node gives back what it took by resetting `top`.
    float* allocate(int count) { return (top += count) - count; }
    float* zeros(int count) { return std::fill_n(allocate(count), count, 0.f) - count; }

    const Game& game;
    const Pass& pass;
    std::unique_ptr<float[]> scratch;
    float* top;
    size_t next_subtree = 0;
};

// The result does not depend on the number of threads. `width` bounds holdings and buckets.
inline void run(const Game& game, const Pass& pass, const Holdings& held, size_t width, int threads,
                const float* reach, float* cfv) {
    [[maybe_unused]] const NoSubnormals quick;
    Traversal root(game, pass, width);
    std::vector<Subtree> subtrees;
    if (threads > 1 && !held.branches.empty()) {
        root.subtrees = &subtrees, root.listing = true;
        root.traverse(0, 0, held, reach, cfv);
        root.listing = false;
        std::atomic<size_t> next{0};
        const auto work = [&] {
            [[maybe_unused]] const NoSubnormals here;
            Traversal walk(game, pass, width);
            for (size_t i; (i = next++) < subtrees.size();) {
                Subtree& subtree = subtrees[i];
                subtree.values.resize(held.size);
                walk.traverse(subtree.node, 0, held, subtree.reach.data(), subtree.values.data());
            }
        };
        std::vector<std::thread> others;
        while (others.size() + 1 < std::min(size_t(threads), subtrees.size())) others.emplace_back(work);
        work();
        for (auto& thread : others) thread.join();
    }
    root.traverse(0, 0, held, reach, cfv);
}

}  // namespace feltwork::cfr
