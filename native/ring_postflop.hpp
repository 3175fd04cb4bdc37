// Sampled CFR after the flop for two to four players. A pass takes one board and all of the
// traverser's holes at once, and samples the opponents' rarer lines. Holes do not block each other.
#pragma once

#include <memory>
#include <vector>

#include "holdings.hpp"
#include "lanes.hpp"
#include "random.hpp"
#include "ring_buckets.hpp"
#include "ring_round.hpp"

namespace feltwork::ring {

constexpr int MOST_ACTIONS = 8, MOST_DEPTH = 64;
constexpr int SHOWDOWN = -1, FOLDED = -2, NEXT_STREET = -3;  // in place of an actor

// Players are numbered anew on each street, and amounts are in pots as the street began.
struct StreetNode {
    int32_t actor, first, count, row, live;  // At NEXT_STREET, `first` is the root that follows.
    float cost, pot;                         // What the move into this node paid; the pot after it.
};

struct StreetTables {  // Each is classes of board x rows x buckets.
    float *regrets, *cumulative_strategy;
    size_t classes, rows;
};

struct Board {
    std::array<Ranking, 3> rankings;
    std::array<std::array<int, 3>, 2> classes;  // By fine or coarse, then by street.
};

struct Schedule {
    float regret_weight, average_weight, keep_negative;
    float full_walk_reach;  // A line with less is walked with a chance of sqrt(reach / this).
};

// Holes that share their buckets on this and each later street are one lane of the vectors.
struct Lanes {
    Lanes(const Board& board, const float* reference) {
        uint8_t of_hole[3][HOLE_COUNT];
        for (int street : {FLOP, TURN, RIVER}) board.rankings[street].buckets(reference, 1, of_hole[street]);
        const Ranking& river = board.rankings[RIVER];
        for (int i = 0; i < river.count; ++i) flop_lane[river.order[i]] = of_hole[RIVER][river.order[i]];
        sizes[RIVER] = WIDTHS[RIVER];
        for (int street : {TURN, FLOP}) {
            int16_t newest[HOLE_COUNT], older[HOLE_COUNT];  // The lanes that become each later lane.
            std::fill_n(newest, sizes[street + 1], -1);
            int& size = sizes[street] = 0;
            for (int i = 0; i < river.count; ++i) {
                const int hole = river.order[i], later = flop_lane[hole], bucket = of_hole[street][hole];
                int lane = newest[later];
                while (lane >= 0 && buckets[street][lane] != bucket) lane = older[lane];
                if (lane < 0) {
                    lane = size++;
                    older[lane] = newest[later], newest[later] = int16_t(lane);
                    buckets[street][lane] = bucket, becomes[street][lane] = later;
                }
                flop_lane[hole] = lane;
            }
        }
    }

    int sizes[3], buckets[2][HOLE_COUNT], becomes[2][HOLE_COUNT], flop_lane[HOLE_COUNT];
};

class PostflopPass {
public:
    // What is known on the way down. Each opponent's reach adds up to 1.
    struct Path {
        std::array<const float*, MOST_PLAYERS> reach;
        const float* weights;  // The traverser's reach as the street began. It weighs its regrets.
        int traverser;
        float probability, sampled;  // Of the opponents' moves so far; of walking this far.
    };

    PostflopPass(const StreetNode* nodes, const StreetTables* tables, const Schedule& schedule, uint64_t seed)
        : nodes(nodes), tables(tables), schedule(schedule), random(seed),
          scratch(new float[MOST_DEPTH * (2 * MOST_ACTIONS + 2 * MOST_PLAYERS) * HOLE_COUNT]),
          top(scratch.get()) {}

    const Lanes* lanes = nullptr;
    const int* classes = nullptr;

    // For each of the traverser's lanes, what it wins from here on, less what it puts in.
    template <int STREET> void values(const StreetNode& node, const Path& path, float* out) {
        float* const mark = top;
        if (!(node.live >> path.traverser & 1)) std::fill_n(out, size<STREET>(), 0.f);
        else if (node.actor == FOLDED) std::fill_n(out, size<STREET>(), node.pot);
        else if (node.actor == path.traverser) traverser_node<STREET>(node, path, out);
        else if (node.actor >= 0) opponent_node<STREET>(node, path, out);
        else if constexpr (STREET == RIVER) showdown(node, path, out);
        else deal<STREET>(node, path, out);
        top = mark;
    }

    // The regret update waits for the end of a pass. Lines share streets, so a later one would
    // otherwise meet a strategy that has learned from the very cards that are to come.
    TUNED void update_regrets() {
        const float *gain = added.data(), keep_negative = schedule.keep_negative;
        for (const auto& [first, count] : updates) {
            float* __restrict regrets = first;
            for (int k = 0; k < count; ++k) regrets[k] = std::max(regrets[k], regrets[k] * keep_negative) + gain[k];
            gain += count;
        }
        updates.clear(), added.clear();
    }

private:
    // Every move is made now and then with any hole, so that its answer is trained.
    static constexpr float TREMBLE = 0.002f;
    // A hole that seldom comes this way still counts this much towards its bucket's regrets.
    static constexpr float LEAST_OWN_CHANCE = 0.05f;

    template <int STREET> int size() const { return STREET == RIVER ? WIDTHS[RIVER] : lanes->sizes[STREET]; }
    template <int STREET> int bucket(int lane) const {
        if constexpr (STREET == RIVER) return lane;
        else return lanes->buckets[STREET][lane];
    }
    template <int STREET> size_t offset(const StreetNode& node) const {
        return (classes[STREET] * tables[STREET].rows + node.row) * WIDTHS[STREET];
    }
    float* take(int count) { return (top += count) - count; }
    float* zeros(int count) { return std::fill_n(take(count), count, 0.f) - count; }

    template <int STREET> TUNED void deal(const StreetNode& node, const Path& path, float* __restrict out) {
        const int now = size<STREET>(), later = size<STREET + 1>(), *becomes = lanes->becomes[STREET];
        Path next = path;
        int players = 0;
        for (int player = 0; player < MOST_PLAYERS; ++player) {
            if (!(node.live >> player & 1)) continue;
            float* merged = zeros(later);
            for (int i = 0; i < now; ++i) merged[becomes[i]] += path.reach[player][i];
            if (player == path.traverser) next.traverser = players, next.weights = merged;
            next.reach[players++] = merged;
        }
        const StreetNode all_in{SHOWDOWN, 0, 0, 0, (1 << players) - 1, 0, 1};
        float* won = take(later);
        values<STREET + 1>(node.actor == SHOWDOWN ? all_in : nodes[node.first], next, won);
        for (int i = 0; i < now; ++i) out[i] = node.pot * won[becomes[i]];
    }

    // Holes in one river bucket tie. A tie counts as beating that opponent half the time.
    void showdown(const StreetNode& node, const Path& path, float* __restrict out) const {
        std::fill_n(out, WIDTHS[RIVER], node.pot);
        for (int player = 0; player < MOST_PLAYERS; ++player) {
            if (player == path.traverser || !(node.live >> player & 1)) continue;
            float below = 0;
            for (int i = 0; i < WIDTHS[RIVER]; ++i) {
                out[i] *= below + path.reach[player][i] / 2;
                below += path.reach[player][i];
            }
        }
    }

    // Regret matching: actions x buckets.
    template <int STREET> ALWAYS_INLINE const float* strategy(const StreetNode& node) {
        constexpr int WIDTH = WIDTHS[STREET];
        const float* __restrict regrets = tables[STREET].regrets + offset<STREET>(node);
        float *__restrict chances = take(node.count * WIDTH), totals[WIDTH] = {};
        for (int a = 0; a < node.count; ++a)
            for (int k = 0; k < WIDTH; ++k)
                totals[k] += chances[a * WIDTH + k] = std::max(regrets[a * WIDTH + k], 1e-25f);
        for (int k = 0; k < WIDTH; ++k) totals[k] = 1 / totals[k];
        for (int a = 0; a < node.count; ++a)
            for (int k = 0; k < WIDTH; ++k) chances[a * WIDTH + k] *= totals[k];
        return chances;
    }

    template <int STREET> TUNED void traverser_node(const StreetNode& node, const Path& path, float* __restrict out) {
        constexpr int WIDTH = WIDTHS[STREET];
        const int count = size<STREET>();
        const float* chances = strategy<STREET>(node);
        float *const worth = take(node.count * count), *const own = take(count);
        Path next = path;
        next.reach[path.traverser] = own;
        std::fill_n(out, count, 0.f);
        for (int a = 0; a < node.count; ++a) {
            const StreetNode& child = nodes[node.first + a];
            const float* chance = chances + a * WIDTH;
            if (STREET != RIVER && child.live >> path.traverser & 1)
                for (int i = 0; i < count; ++i)
                    own[i] = path.reach[path.traverser][i] * (chance[bucket<STREET>(i)] + LEAST_OWN_CHANCE);
            float* value = worth + a * count;
            values<STREET>(child, next, value);
            for (int i = 0; i < count; ++i) out[i] += chance[bucket<STREET>(i)] * (value[i] -= child.cost);
        }
        const float weight = schedule.regret_weight * path.probability / path.sampled;
        updates.push_back({tables[STREET].regrets + offset<STREET>(node), node.count * WIDTH});
        added.resize(added.size() + node.count * WIDTH);
        float* __restrict gain = added.data() + added.size() - node.count * WIDTH;
        for (int a = 0; a < node.count; ++a, gain += WIDTH)
            for (int i = 0; i < count; ++i)
                gain[bucket<STREET>(i)] += weight * path.weights[i] * (worth[a * count + i] - out[i]);
    }

    // The likeliest action is always walked, and is the baseline of the ones that are sampled.
    template <int STREET> TUNED void opponent_node(const StreetNode& node, const Path& path, float* __restrict out) {
        constexpr int WIDTH = WIDTHS[STREET];
        const int count = size<STREET>();
        const float *__restrict chances = strategy<STREET>(node), *reach = path.reach[node.actor];
        float* __restrict cumulative = tables[STREET].cumulative_strategy + offset<STREET>(node);
        float arrived[WIDTH] = {}, shares[MOST_ACTIONS], trembles[MOST_ACTIONS], total = 0;
        for (int i = 0; i < count; ++i) arrived[bucket<STREET>(i)] += reach[i];
        const float weight = schedule.average_weight * path.probability / path.sampled;
        for (int a = 0; a < node.count; ++a) {
            float taking[WIDTH];
            for (int k = 0; k < WIDTH; ++k) taking[k] = arrived[k] * chances[a * WIDTH + k];
            for (int k = 0; k < WIDTH; ++k) cumulative[a * WIDTH + k] += weight * taking[k];
            trembles[a] = TREMBLE / (1 + nodes[node.first + a].cost / node.pot);
            total += shares[a] = sum_of(taking, WIDTH) + trembles[a];
        }
        const int likeliest = int(std::max_element(shares, shares + node.count) - shares);
        float *const later = take(count), *const baseline = take(count), *const value = take(count);
        for (int step = 0; step < node.count; ++step) {
            const int a = (likeliest + step) % node.count;
            const StreetNode& child = nodes[node.first + a];
            Path next = path;
            next.probability *= shares[a] / total;
            if (step && !quick_to_walk(child)) {
                next.sampled = std::min(path.sampled, std::sqrt(next.probability / schedule.full_walk_reach));
                if (float(random.uniform()) * path.sampled >= next.sampled) continue;
            }
            const float *chance = chances + a * WIDTH, scale = 1 / shares[a], tremble = trembles[a];
            if (child.live >> node.actor & 1)
                for (int i = 0; i < count; ++i) later[i] = reach[i] * (chance[bucket<STREET>(i)] + tremble) * scale;
            next.reach[node.actor] = later;
            values<STREET>(child, next, step ? value : baseline);
            const float importance = shares[a] / total * path.sampled / next.sampled;
            if (!step) std::copy_n(baseline, count, out);
            else for (int i = 0; i < count; ++i) out[i] += importance * (value[i] - baseline[i]);
        }
    }

    // The end of the hand, or its last decision.
    bool quick_to_walk(const StreetNode& node) const {
        if (node.actor < 0) return node.actor != NEXT_STREET;
        return node.count == 2 && nodes[node.first].actor == FOLDED && nodes[node.first + 1].actor == SHOWDOWN;
    }

    const StreetNode* nodes;
    const StreetTables* tables;
    const Schedule schedule;
    Random random;
    std::unique_ptr<float[]> scratch;
    float* top;
    std::vector<std::pair<float*, int>> updates;  // Where regrets lie, and how many,
    std::vector<float> added;                     // and what this pass adds to them.
};

// One pass for one player. No other may use this board, or it would meet an opponent who has seen
// the river. `ranges` is players x classes of starting hand. To `gains` it adds what each class won
// beyond its equity on this board, in pots, and to `counts` the weight of that.
inline void train_on(PostflopPass& pass, const StreetNode& root, int traverser, const Board& board,
                     const float* reference, const float* ranges, double* gains, double* counts) {
    const Lanes lanes(board, reference);
    const Ranking& river = board.rankings[RIVER];
    const int players = __builtin_popcount(root.live), size = lanes.sizes[FLOP];
    float reach[MOST_PLAYERS][HOLE_COUNT], won[HOLE_COUNT], equity[HOLE_COUNT], masses[MOST_PLAYERS];
    PostflopPass::Path path{};
    float joint = 1;
    for (int player = 0; player < players; ++player) {
        std::fill_n(reach[player], size, 0.f);
        for (int i = 0; i < river.count; ++i)
            reach[player][lanes.flop_lane[river.order[i]]] += ranges[player * CLASSES + HOLE_CLASSES[river.order[i]]];
        joint *= masses[player] = sum_of(reach[player], size);
        for (int i = 0; i < size; ++i) reach[player][i] /= masses[player];
        path.reach[player] = reach[player];
    }
    pass.lanes = &lanes;
    path.traverser = traverser, path.weights = reach[traverser], path.probability = path.sampled = 1;
    pass.values<FLOP>(root, path, won);
    pass.update_regrets();
    pass.values<FLOP>({SHOWDOWN, 0, 0, 0, root.live, 0, 1}, path, equity);
    const float weight = joint / masses[traverser];  // Boards that block the others come less often.
    for (int i = 0; i < river.count; ++i) {
        const int lane = lanes.flop_lane[river.order[i]], at = traverser * CLASSES + HOLE_CLASSES[river.order[i]];
        gains[at] += weight * (won[lane] - equity[lane]), counts[at] += weight;
    }
}

}  // namespace feltwork::ring
