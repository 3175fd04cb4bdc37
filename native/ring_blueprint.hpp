// A ring blueprint's arrays, and the search in them for what is most like a real spot.
// solvers/blueprints/ring.py describes the arrays.
#pragma once

#include <cstring>
#include <functional>
#include <vector>

#include "ring_boards.hpp"
#include "ring_buckets.hpp"
#include "ring_round.hpp"
#include "translation.hpp"

namespace feltwork::ring {

constexpr int MOST_MOVES = 6;
constexpr int WHOLE = 240;   // A chance is stored as so many parts.
constexpr int PREFLOP = 0;   // The number of the pre-flop tree, and of its table.
constexpr std::array<float, 7> FLOP_WEIGHTS{100, 2, 3, 1, 1, 1, 2};  // A `PotKind`, and the log depth.
constexpr StreetStart STREET_START_WEIGHTS{100, 2, 4, 4, 1, 1, 1};

template <size_t N>
float distance(const std::array<float, N>& a, const std::array<float, N>& b, const std::array<float, N>& weights) {
    float sum = 0;
    for (size_t i = 0; i < N; ++i) sum += weights[i] * std::abs(a[i] - b[i]);
    return sum;
}

// The spots of some decisions in a row, field by field, so that a search takes them all at once.
struct SpotBlock {
    static constexpr int WIDTH = 8;
    using Lanes = float __attribute__((vector_size(WIDTH * sizeof(float))));
    float fields[SPOT_FIELDS][WIDTH];
};

// The first of the decisions from `first` up to `end` whose spot is at the least distance.
TUNED inline int nearest_spot(const SpotBlock* blocks, int first, int end, const Spot& spot) {
    constexpr int WIDTH = SpotBlock::WIDTH;
    float least = INFINITY;
    int nearest = first;
    for (int start = first / WIDTH * WIDTH; start < end && least > 0; start += WIDTH) {
        SpotBlock::Lanes sums{}, gaps;
        for (int field = 0; field < SPOT_FIELDS; ++field) {
            std::memcpy(&gaps, blocks[start / WIDTH].fields[field], sizeof gaps);
            gaps -= spot[field];
            sums += SPOT_WEIGHTS[field] * (gaps > -gaps ? gaps : -gaps);
        }
        for (int at = std::max(start, first); at < std::min(start + WIDTH, end); ++at)
            if (sums[at - start] < least) least = sums[at - start], nearest = at;
    }
    return nearest;
}

// Keeps the answers to recent questions. One whose slot is taken replaces the older one.
template <size_t N, class Answer> class Memo {
public:
    template <class Find> const Answer& get(int subject, const std::array<float, N>& question, Find find) {
        uint32_t words[N];
        std::memcpy(words, question.data(), sizeof words);
        uint64_t hash = uint64_t(subject);
        for (uint32_t word : words) hash = (hash ^ word) * 0x9E3779B97F4A7C15, hash ^= hash >> 29;
        if (slots.empty()) slots.resize(SLOTS);
        Slot& slot = slots[hash % SLOTS];
        if (slot.subject != subject || slot.question != question) slot = {subject, question, find()};
        return slot.answer;
    }

private:
    static constexpr size_t SLOTS = 1 << 15;
    struct Slot {
        int subject = -1;
        std::array<float, N> question;
        Answer answer;
    };
    std::vector<Slot> slots;
};

struct Blueprint {
    struct Decision {
        Spot spot;
        float faced;                          // In pots.
        std::array<float, MOST_MOVES> sizes;  // Likewise: a fold if chips are owed, a call, raises up to all-in.
        int moves, call, row;                 // How many there are, which is the call, and the first row.
    };
    struct Tree {
        int table, first, end;  // Its decisions, with like spots together and by the bet that they face.
        StreetStart start;
    };
    struct Flop {
        std::array<float, 7> kind;
        int tree;
    };
    struct Table {
        int classes, buckets;
        ByClass reference;
        std::vector<float> hole_weights;  // The reference by hole.
        std::vector<int> trees;
        const uint8_t* parts = nullptr;  // Rows x classes of board x buckets, once unpacked.
    };

    double stack;  // Big blinds.
    std::vector<Decision> decisions;
    std::vector<Tree> trees;
    std::vector<Flop> flops;
    std::vector<Table> tables;
    std::function<const uint8_t*(int)> unpack;

    // The distance to the most alike kind of pot, and the tree of its flop.
    std::pair<float, int> nearest_flop(const std::array<float, 7>& kind) const {
        std::pair<float, int> best{INFINITY, 0};
        for (const Flop& flop : flops) best = std::min(best, {distance(flop.kind, kind, FLOP_WEIGHTS), flop.tree});
        return best;
    }

    // The most alike way into the turn or the river that this table holds.
    int nearest_tree(int table, const StreetStart& start) const {
        std::pair<float, int> best{INFINITY, 0};
        for (int tree : tables[table].trees)
            best = std::min(best, {distance(trees[tree].start, start, STREET_START_WEIGHTS), tree});
        return best.second;
    }

    // The run of decisions that have the most alike spot. They differ in the bet that they face.
    std::pair<int, int> nearest_decisions(int tree, const Spot& spot) {
        const auto find = [&] {
            if (spot_blocks.empty()) list_spots();
            const int first = nearest_spot(spot_blocks.data(), trees[tree].first, trees[tree].end, spot);
            int end = first + 1;
            while (end < trees[tree].end && decisions[end].spot == decisions[first].spot) ++end;
            return std::pair{first, end};
        };
        return trees[tree].end - trees[tree].first < LEAST_MEMOIZED ? find() : found.get(tree, spot, find);
    }

    // The chance of each of a decision's moves. The call gets the parts that the others leave.
    void chances(int number, const Decision& decision, int board_class, int bucket, double* out) {
        Table& table = tables[number];
        if (!table.parts) table.parts = unpack(number);
        int others = 0;
        for (int move = 0; move < decision.moves; ++move) {
            const size_t row = size_t(decision.row + move) * table.classes + board_class;
            const int parts = move == decision.call ? 0 : table.parts[row * table.buckets + bucket];
            out[move] = parts, others += parts;
        }
        out[decision.call] = std::max(WHOLE - others, 0);
        for (int move = 0; move < decision.moves; ++move) out[move] /= std::max(WHOLE, others);
    }

private:
    static constexpr int LEAST_MEMOIZED = 16;  // Decisions in a tree. Fewer are quicker to search.

    void list_spots() {
        spot_blocks.resize(decisions.size() / SpotBlock::WIDTH + 1);
        for (size_t at = 0; at < decisions.size(); ++at)
            for (int field = 0; field < SPOT_FIELDS; ++field)
                spot_blocks[at / SpotBlock::WIDTH].fields[field][at % SpotBlock::WIDTH] = decisions[at].spot[field];
    }

    std::vector<SpotBlock> spot_blocks;
    Memo<SPOT_FIELDS, std::pair<int, int>> found;
};

}  // namespace feltwork::ring
