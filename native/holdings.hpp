// What players may hold once some cards are public, and what each holding wins at the end.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>
#include <vector>

#include "evaluator.hpp"

namespace feltwork {

inline float sum_of(const float* values, int count) {
    float parts[8] = {};  // Eight sums can share a vector, and add up alike on any processor.
    int i = 0;
    for (; i + 8 <= count; i += 8)
        for (int k = 0; k < 8; ++k) parts[k] += values[i + k];
    for (; i < count; ++i) parts[0] += values[i];
    return ((parts[0] + parts[1]) + (parts[2] + parts[3])) +
           ((parts[4] + parts[5]) + (parts[6] + parts[7]));
}

// A radix sort of up to 1,326 holes by rank, several times quicker here than comparing.
template <class Index> void sort_by_rank(Index* order, int count, const Rank* ranks) {
    constexpr int BITS = 10, MASK = (1 << BITS) - 1;
    Index sorted[DECK_SIZE * (DECK_SIZE - 1) / 2];
    for (int shift = 0; shift < 3 * BITS; shift += BITS) {
        int starts[MASK + 2] = {};
        for (int i = 0; i < count; ++i) ++starts[(ranks[order[i]] >> shift & MASK) + 1];
        std::partial_sum(starts, starts + MASK + 1, starts);
        for (int i = 0; i < count; ++i) sorted[starts[ranks[order[i]] >> shift & MASK]++] = order[i];
        std::copy_n(sorted, count, order);
    }
}

// A holding is one hole, or a group of holes that play alike from here on.
struct Holdings {
    struct Branch {
        std::vector<int> becomes;  // For each holding; -1 if the new cards block it.
        std::shared_ptr<Holdings> next;
    };

    int size = 0, board_class = 0, streets = 1;  // This street and the later ones.
    std::vector<int> buckets;                    // None: each holding is a bucket of its own.
    std::vector<float> holes;                    // How many holes each stands for.
    std::vector<std::array<int, 2>> cards;       // None: holdings do not block each other.
    std::vector<Rank> ranks;                     // Rising. Needed only with cards.
    std::vector<Branch> branches;                // Equally likely deals of the next street.

    // For each holding, the opponent's reach that it does not block, times the stake.
    void against_all(const float* reach, float stake, float* out) const {
        const float total = sum_of(reach, size);
        if (cards.empty()) return void(std::fill_n(out, size, stake * total));
        float by_card[DECK_SIZE] = {};
        for (int i = 0; i < size; ++i) by_card[cards[i][0]] += reach[i], by_card[cards[i][1]] += reach[i];
        // Card removal by inclusion and exclusion: the holding itself was subtracted twice.
        for (int i = 0; i < size; ++i)
            out[i] = stake * (total - by_card[cards[i][0]] - by_card[cards[i][1]] + reach[i]);
    }

    // The reach that each holding beats, less that which beats it, times the stake.
    void showdown(const float* reach, float stake, float* out) const {
        float below = 0;
        if (cards.empty()) {
            for (int i = 0; i < size; ++i) out[i] = 2 * below + reach[i], below += reach[i];
            for (int i = 0; i < size; ++i) out[i] = stake * (out[i] - below);
            return;
        }
        float by_card[DECK_SIZE] = {};
        const auto unblocked = [&](int i) { return below - by_card[cards[i][0]] - by_card[cards[i][1]]; };
        for (int first = 0, end = 0; first < size; first = end) {
            for (; end < size && ranks[end] == ranks[first]; ++end) out[end] = unblocked(end);
            below += sum_of(reach + first, end - first);
            for (int i = first; i < end; ++i)
                by_card[cards[i][0]] += reach[i], by_card[cards[i][1]] += reach[i];
            for (int i = first; i < end; ++i) out[i] += unblocked(i);
        }
        for (int i = 0; i < size; ++i) out[i] = stake * (out[i] - unblocked(i));
    }
};

}  // namespace feltwork
