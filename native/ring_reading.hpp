// Reads a ring hand by its players' habits: their ranges, and what their moves say of those habits.
#pragma once

#include <deque>
#include <optional>

#include "ring_habits.hpp"

namespace feltwork::ring {

using ByHole = std::array<double, HOLE_COUNT>;
using HoleBuckets = std::array<uint8_t, HOLE_COUNT>;

// The cards of a board that are known, with each street's ranking once it is needed.
class KnownBoard {
public:
    Hand hand(int street) const {
        Hand all;
        for (int i = 0; i < BOARD_CARDS[street]; ++i) all += Hand::of(cards[i]);
        return all;
    }

    HoleBuckets buckets(const Choice& choice) {
        if (!choice.street) return HOLE_CLASSES;
        std::optional<Ranking>& ranking = rankings[choice.street - 1];
        if (!ranking) ranking.emplace(hand(choice.street));
        HoleBuckets out{};
        ranking->buckets(choice.table().reference.data(), choice.scale(), out.data());
        return out;
    }

    int cards[BOARD_SIZE] = {};

private:
    std::optional<Ranking> rankings[STREETS - 1];
};

// A move that was made, and how likely it was.
class SeenMove {
public:
    SeenMove(Baseline& baseline, const Course& before, const Betting& after, KnownBoard& board)
        : seat(before.state.turn), context(before.context()), choice(baseline, before), buckets(board.buckets(choice)) {
        const int board_class = choice.class_of(board.cards);
        choice.set_class(board_class);
        mixes.reserve(CLASSES);
        for (int bucket = 0; bucket < choice.table().buckets; ++bucket) mixes.push_back(choice.blueprint(board_class, bucket));
        const Move move = after.last.move;
        if (move == Move::Bet || move == Move::Raise) translate(before.state, after.last.to);
        else low = high = move == Move::Fold && choice.owes ? FOLD_SLOT : CALL_SLOT;
    }

    // Whether the chance of the move depends on the habit.
    bool shows(int habit) const {
        if (habit == STAYING) return choice.owes;
        return habit == SHOVING ? low > CALL_SLOT : low != FOLD_SLOT && choice.shove;
    }

    double chance(int bucket, const Bend& bend) const {
        if (low == FOLD_SLOT) return LEAST_CHANCE + 1 - choice.staying(mixes[bucket], bucket, bend);
        const Mix mix = choice.bent(mixes[bucket], bucket, bend);
        return LEAST_CHANCE + low_weight * mix[low] + (1 - low_weight) * mix[high];
    }

    // Bayes' rule, without scaling.
    void narrow(ByHole& range, const Bend& bend) const {
        double chances[CLASSES];
        for (int bucket = 0; bucket < bucket_count(); ++bucket) chances[bucket] = chance(bucket, bend);
        for (int hole = 0; hole < HOLE_COUNT; ++hole) range[hole] *= chances[buckets[hole]];
    }

    int bucket_count() const { return int(mixes.size()); }

    int seat, context;
    Choice choice;
    HoleBuckets buckets;

private:
    static constexpr double LEAST_CHANCE = 2e-5;

    // A raise stands for the two sizes between which it lies.
    void translate(const Betting& state, Chips total) {
        const Chips* moves = choice.place.moves;
        low = high = 0;
        for (int slot = CALL_SLOT + 1; slot < choice.place.move_count; ++slot) {
            if (moves[slot] <= total && (!low || moves[slot] > moves[low])) low = slot;
            if (moves[slot] >= total && (!high || moves[slot] < moves[high])) high = slot;
        }
        if (!low || !high) low = high = std::max({low, high, CALL_SLOT});
        if (low == high) return;
        const double smaller = in_pots(state, moves[low]), larger = in_pots(state, moves[high]);
        if (smaller < larger) low_weight = pseudo_harmonic(in_pots(state, total), smaller, larger);
    }

    std::vector<Mix> mixes;  // The blueprint's, by bucket.
    int low, high;
    double low_weight = 1;
};

// The moves that `seats` made. `course` starts at the first of `states` and ends at the last.
inline std::deque<SeenMove> seen_moves(Baseline& baseline, Course& course, const std::vector<Betting>& states,
                                       KnownBoard& board, unsigned seats) {
    std::deque<SeenMove> moves;
    for (size_t step = 1; step < states.size(); ++step) {
        if (Betting::has(seats, course.state.turn)) moves.emplace_back(baseline, course, states[step], board);
        course.add(states[step]);
    }
    return moves;
}

// What one move says of a habit, as the derivatives of its log-likelihood by the habit's mean.
struct Evidence {
    double slope = 0, curvature = 0;  // The curvature is negated.
};

// Assumed density filtering, by Gauss-Hermite quadrature on three points. `range` is the seat's
// after all its moves, and after the showdown.
inline std::array<Evidence, HABITS> evidence_of(const SeenMove& move, const ByHole& range, const Beliefs& beliefs) {
    const Habits means = beliefs.sum(beliefs.means, move.seat, move.context);
    const Habits variances = beliefs.sum(beliefs.variances, move.seat, move.context);
    const Bend believed(means);
    double weights[CLASSES] = {}, total = 0;
    for (int hole = 0; hole < HOLE_COUNT; ++hole) weights[move.buckets[hole]] += range[hole];
    for (int bucket = 0; bucket < move.bucket_count(); ++bucket)
        if (weights[bucket] > 0) total += weights[bucket], weights[bucket] /= move.chance(bucket, believed);

    std::array<Evidence, HABITS> found;
    for (int habit = 0; habit < HABITS; ++habit) {
        if (!move.shows(habit)) continue;
        const double variance = variances[habit], step = std::sqrt(3 * variance);
        const auto likelihood_ratio = [&](double value) {
            Bend bend = believed;
            bend.set(habit, value);
            double sum = 0;
            for (int bucket = 0; bucket < move.bucket_count(); ++bucket)
                if (weights[bucket] > 0) sum += weights[bucket] * move.chance(bucket, bend);
            return sum / total;
        };
        const double below = likelihood_ratio(means[habit] - step), above = likelihood_ratio(means[habit] + step);
        const double mass = below + 4 + above, shift = step * (above - below) / mass;
        const double spread = step * step * (above + below) / mass - shift * shift;
        found[habit] = {shift / variance, (1 - std::clamp(spread / variance, 0.5, 1.3)) / variance};
    }
    return found;
}

}  // namespace feltwork::ring
