// Discounted CFR before the flop for two to ten players, over all 169 classes of starting hand at
// once. A flop is worth a hand's equity plus a given correction, which the later streets teach.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "holdings.hpp"
#include "lanes.hpp"
#include "ring_postflop.hpp"

namespace feltwork::ring {

// Amounts are in big blinds. An actor below zero ends the street.
struct PreflopNode {
    int32_t actor, first, count, row, live;
    int32_t pot_kind;   // Of the flop that follows; -1 if there is no more betting.
    int32_t off_book;   // The move into this node is one that only opponents make. See also BY_GAIN.
    int32_t typical;    // This flop's ranges count towards those of its kind.
    float cost, pot;
};

struct PreflopTables {
    float *regrets, *cumulative_strategy, *advantages;  // Each is rows x classes.
    const float* wins;         // [b][a]: holes of class b beside one of class a, times a's equity.
    const float* corrections;  // Kinds of pot x players x classes, in pots.
    float* arrivals;           // The same shape: the chance of seeing that flop is added to it.
};

enum class Mode { Train, Average, BestResponse };

struct Discounts {
    float keep_positive, keep_negative, average_weight, advantage_step;
};

class PreflopPass {
public:
    PreflopPass(const PreflopNode* nodes, const PreflopTables& tables, Mode mode, Discounts discounts, int traverser)
        : nodes(nodes), tables(tables), mode(mode), discounts(discounts), traverser(traverser) {}

    // What each class of the traverser wins, less what it puts in beyond its blind.
    void run(ByClass& out) {
        ByClass ones;
        ones.fill(1);
        Range any(ones);
        ranges.fill(&any);
        values(nodes[0], ones, ones, out);
    }

private:
    // Opponents make each move at least this often, with the hands that it costs little. So limps
    // and odd sizes get an answer, against the range that is hardest to answer.
    static constexpr float TREMBLE = 0.002f;
    static constexpr float TREMBLE_COST = 0.35f;  // Big blinds, times the root of what the move pays.
    static constexpr float LEAST_REACH = 1e-4f;
    // A move with this `off_book` is made mainly with the hands that gain most by it, or lose least.
    static constexpr int BY_GAIN = 2;
    static constexpr float GAIN_SCALE = 0.5f;  // Big blinds, for each factor of e.

    // An opponent's reach, and what follows from it for each class of the traverser.
    struct Range {
        ByClass reach, unblocked, odds_against;
        bool has_odds = false;

        ALWAYS_INLINE explicit Range(const ByClass& given) : reach(given) {
            float with_card[RANK_COUNT] = {};  // The reach of the holes that hold one card of a rank.
            for (int row = 0; row < RANK_COUNT; ++row)
                for (int column = 0; column < RANK_COUNT; ++column) {
                    const float each = reach[RANK_COUNT * row + column] * (row < column ? 1 : 3);
                    with_card[column] += each;
                    if (row != column) with_card[row] += each;
                }
            const float total = 2 * sum_of(with_card, RANK_COUNT);
            for (int row = 0; row < RANK_COUNT; ++row)
                for (int column = 0; column < RANK_COUNT; ++column) {
                    const int a = RANK_COUNT * row + column;
                    unblocked[a] = std::max(total - with_card[row] - with_card[column] + reach[a], 1e-4f * total);
                }
        }
    };

    void values(const PreflopNode& node, const ByClass& own, const ByClass& others, ByClass& out) {
        if (!(node.live >> traverser & 1)) out.fill(0);
        else if (node.actor < 0) street_end(node, own, others, out);
        else if (node.actor == traverser) traverser_node(node, own, others, out);
        else opponent_node(node, own, others, out);
    }

    // Among several, equity follows from the odds against each (Bradley and Terry, 1952).
    TUNED void street_end(const PreflopNode& node, const ByClass& own, const ByClass& others, ByClass& out) {
        out.fill(1);
        for (int seat = 0; seat < MAX_SEATS; ++seat) {
            if (seat == traverser || !(node.live >> seat & 1)) continue;
            Range& range = *ranges[seat];
            if (!range.has_odds) {
                ByClass wins{};
                for (int b = 0; b < CLASSES; ++b) {
                    const float reach = range.reach[b], *row = tables.wins + b * CLASSES;
                    for (int a = 0; a < CLASSES; ++a) wins[a] += reach * row[a];
                }
                for (int a = 0; a < CLASSES; ++a) range.odds_against[a] = range.unblocked[a] / wins[a] - 1;
                range.has_odds = true;
            }
            for (int a = 0; a < CLASSES; ++a) out[a] += range.odds_against[a];
        }
        for (int a = 0; a < CLASSES; ++a) out[a] = node.pot / out[a];
        if (node.pot_kind < 0) return;
        const int place = __builtin_popcount(node.live & ((1 << traverser) - 1));
        const size_t at = size_t(node.pot_kind * MOST_PLAYERS + place) * CLASSES;
        for (int a = 0; a < CLASSES; ++a) out[a] = std::max(out[a] + node.pot * tables.corrections[at + a], 0.f);
        if (mode == Mode::Train && node.typical)
            for (int a = 0; a < CLASSES; ++a) tables.arrivals[at + a] += own[a] * others[a];
    }

    // Regret matching, or the average strategy, over the moves that the blueprint itself makes.
    ALWAYS_INLINE void strategy(const PreflopNode& node, ByClass* chances) const {
        const float* source = mode == Mode::Train ? tables.regrets : tables.cumulative_strategy;
        ByClass totals{};
        for (int m = 0; m < node.count; ++m) {
            const float *row = source + size_t(node.row + m) * CLASSES, used = nodes[node.first + m].off_book ? 0 : 1;
            for (int a = 0; a < CLASSES; ++a) totals[a] += chances[m][a] = used * std::max(row[a], 1e-30f);
        }
        for (int m = 0; m < node.count; ++m)
            for (int a = 0; a < CLASSES; ++a) chances[m][a] /= totals[a];
    }

    ALWAYS_INLINE void with_trembles(const PreflopNode& node, int move, const ByClass& chance, ByClass& out) const {
        const float* advantage = tables.advantages + size_t(node.row + move) * CLASSES;
        if (nodes[node.first + move].off_book == BY_GAIN) {
            const float best = *std::max_element(advantage, advantage + CLASSES);
            for (int a = 0; a < CLASSES; ++a) out[a] = TREMBLE * (std::exp((advantage[a] - best) / GAIN_SCALE) + LEAST_REACH);
            return;
        }
        const float scale = 0.25f / (TREMBLE_COST * std::sqrt(std::max(nodes[node.first + move].cost, 1.f)));
        for (int a = 0; a < CLASSES; ++a) {
            const float root = 1 / (1 - scale * std::min(advantage[a], 0.f));  // Its fourth power is near exp.
            out[a] = chance[a] + TREMBLE * (root * root) * (root * root);
        }
    }

    TUNED void traverser_node(const PreflopNode& node, const ByClass& own, const ByClass& others, ByClass& out) {
        ByClass chances[MOST_ACTIONS], worth[MOST_ACTIONS], later;
        strategy(node, chances);
        out.fill(0);
        for (int m = 0; m < node.count; ++m) {
            const PreflopNode& child = nodes[node.first + m];
            with_trembles(node, m, chances[m], later);
            for (int a = 0; a < CLASSES; ++a) later[a] *= own[a];
            values(child, later, others, worth[m]);
            for (int a = 0; a < CLASSES; ++a) out[a] += chances[m][a] * (worth[m][a] -= child.cost);
        }
        for (int m = 0; m < node.count && mode == Mode::BestResponse; ++m)
            for (int a = 0; a < CLASSES; ++a) out[a] = std::max(out[a], worth[m][a]);
        if (mode != Mode::Train) return;
        const Discounts by = discounts;
        for (int m = 0; m < node.count; ++m) {
            const size_t at = size_t(node.row + m) * CLASSES;
            float *__restrict regret = tables.regrets + at, *__restrict advantage = tables.advantages + at;
            float* __restrict cumulative = tables.cumulative_strategy + at;
            for (int a = 0; a < CLASSES; ++a) {
                const float gain = worth[m][a] - out[a];
                regret[a] = regret[a] * (regret[a] > 0 ? by.keep_positive : by.keep_negative) + others[a] * gain;
                advantage[a] += by.advantage_step * (gain - advantage[a]);
                cumulative[a] += by.average_weight * (own[a] + LEAST_REACH) * chances[m][a];
            }
        }
    }

    TUNED void opponent_node(const PreflopNode& node, const ByClass& own, const ByClass& others, ByClass& out) {
        ByClass chances[MOST_ACTIONS], taking, later, value, total{};
        strategy(node, chances);
        Range* const before = ranges[node.actor];
        out.fill(0);
        for (int m = 0; m < node.count; ++m) {
            with_trembles(node, m, chances[m], taking);
            for (int a = 0; a < CLASSES; ++a) taking[a] *= before->reach[a];
            Range range(taking);
            ranges[node.actor] = &range;
            for (int a = 0; a < CLASSES; ++a) taking[a] = range.unblocked[a] / before->unblocked[a];
            for (int a = 0; a < CLASSES; ++a) later[a] = others[a] * taking[a];
            values(nodes[node.first + m], own, later, value);
            for (int a = 0; a < CLASSES; ++a) out[a] += taking[a] * value[a], total[a] += taking[a];
        }
        for (int a = 0; a < CLASSES; ++a) out[a] /= total[a];
        ranges[node.actor] = before;
    }

    const PreflopNode* nodes;
    const PreflopTables& tables;
    const Mode mode;
    const Discounts discounts;
    const int traverser;
    std::array<Range*, MAX_SEATS> ranges;
};

}  // namespace feltwork::ring
