// A player at a ring table, as a few departures from the blueprint. docs/method/learning.md gives the method.
#pragma once

#include <unordered_map>

#include "ring_player.hpp"

namespace feltwork::ring {

// Each is a number on a logarithmic scale. With all of them at zero, the player follows the blueprint.
enum Habit {
    STAYING,  // Above zero the strongest folds stay in, and below it the weakest of the rest fold.
    RAISING,  // Above zero calls and checks raise, and below it the weakest raises do not.
    HONESTY,  // Raises move from weak holes to strong ones.
    SHOVING,  // Raises go all-in.
    MIXING,   // The hole says less about whether it raises, and how much.
    HABITS
};
using Habits = std::array<double, HABITS>;

// Habits are learned by street, raises so far, the player's role and the price.
constexpr int ROLES = 4, PRICE_CLASSES = 3, HABIT_CONTEXTS = STREETS * RAISE_COUNTS * ROLES * PRICE_CLASSES;

// A hand as far as it has come.
struct Course {
    explicit Course(const Betting& opening) : state(opening), line(opening) {}

    void add(const Betting& next) {
        line.add_move(state = next);
        if (next.last.move == Move::Bet || next.last.move == Move::Raise) raisers[next.last.street] = next.last.seat;
    }

    int context() const {
        const int seat = state.turn, raises = std::min(line.round.raises, RAISE_COUNTS - 1);
        int role, price;
        if (state.street) {
            // Who raised last on the street before, and whether the pot is multiway.
            role = (raisers[state.street - 1] == seat) + 2 * (count_of(state.live) > 2);
            const double faced_pots = size_faced(state);
            price = (faced_pots > 0.45) + (faced_pots > 1.3);
        } else {
            // Early, late, a blind, or in the pot already.
            const double position = line.round.positions[seat], raised_to_bb = double(state.high) / line.unit;
            role = line.round.moves[seat] != WAITING ? 3 : position <= SMALL_BLIND ? 2 : position <= CUTOFF;
            price = (raised_to_bb > 5) + (raised_to_bb > 30);
        }
        return ((state.street * RAISE_COUNTS + raises) * ROLES + role) * PRICE_CLASSES + price;
    }

    Betting state;
    Line line;
    std::array<int, STREETS> raisers{NOBODY, NOBODY, NOBODY, NOBODY};  // The last on each street.
};

// What the blueprint does at one decision, over all holes.
struct Norm {
    double folding, raising;               // Shares of the holes.
    std::array<double, MOST_MOVES> sizes;  // Shares of the raises, by the decision's moves.
};

// The ring player of one game, with the norms of the decisions that have come up.
class Baseline {
public:
    explicit Baseline(Player& player_) : player(player_) {
        double above = 0;
        for (int each : player.order) {
            const double weight = double(Player::combos(each)) / HOLE_COUNT;
            set_bucket(0, each, above + weight / 2, weight), above += weight;
        }
        constexpr double OUTS[] = {0, 4, 8, 9, 9, 13, 1}, WORTH_OF_AN_OUT = 0.06;  // By `DrawKind`.
        for (int street = 1; street < STREETS; ++street) {
            const bool river = street == STREETS - 1;
            for (int draw = NONE; draw <= (river ? NONE : BACKDOOR_FLUSH); ++draw) {
                const int tiers = river ? WIDTHS[RIVER] : FIRST_BUCKETS[draw + 1] - FIRST_BUCKETS[draw];
                const auto ahead = [&](double tier) {  // The inverse of `bucket_of`.
                    const double rest = 1 - tier / tiers, root = 2 * std::sqrt(0.5625 + rest) - 1.5;
                    return draw == NONE || draw == BACKDOOR_FLUSH ? root * root : rest;
                };
                for (int tier = 0; tier < tiers; ++tier)
                    set_bucket(street, FIRST_BUCKETS[draw] + tier, ahead(tier + 0.5) * (1 - WORTH_OF_AN_OUT * OUTS[draw]),
                               draw == NONE ? ahead(tier) - ahead(tier + 1) : 0);
            }
        }
    }

    Norm norm(const Place& place, const Blueprint::Decision& decision, int street, int board_class) {
        if (norms.size() > MOST_NORMS) norms.clear();
        const auto [found, is_new] = norms.try_emplace(uint64_t(uintptr_t(&decision)) << 12 ^ uint64_t(board_class));
        Norm& norm = found->second;
        if (!is_new) return norm;
        for (int bucket = 0; bucket < CLASSES; ++bucket) {
            const double weight = weights[street][bucket];
            if (weight == 0) continue;
            double chances[MOST_MOVES];
            place.blueprint->chances(place.table, decision, board_class, bucket, chances);
            norm.folding += decision.call ? weight * chances[0] : 0;
            for (int move = decision.call + 1; move < decision.moves; ++move) norm.sizes[move] += weight * chances[move];
        }
        if (decision.call + 1 < decision.moves) norm.sizes[decision.call + 1] += 1e-6;  // In case no hole raises.
        for (double size : norm.sizes) norm.raising += size;
        for (double& size : norm.sizes) size /= std::max(norm.raising, 1e-9);
        return norm;
    }

    Player& player;
    double odds[STREETS][CLASSES] = {};  // That a bucket is ahead of a usual hole.

private:
    static constexpr size_t MOST_NORMS = 200'000;  // About 20 MB.

    void set_bucket(int street, int bucket, double share_ahead, double weight) {
        const double ahead = std::clamp(share_ahead, 0.002, 0.98);
        odds[street][bucket] = (1 - ahead) / ahead, weights[street][bucket] = weight;
    }

    double weights[STREETS][CLASSES] = {};  // Of the usual holes. Draws count as none.
    std::unordered_map<uint64_t, Norm> norms;
};

// Habits in the form in which they bend chances.
struct Bend {
    Bend() = default;
    explicit Bend(const Habits& habits) {
        for (int habit = 0; habit < HABITS; ++habit) set(habit, habits[habit]);
    }

    void set(int habit, double value) {
        value = std::clamp(value, -12.0, 12.0);
        if (habit == MIXING) mixing = std::min(USUAL_MIXING * std::exp(value), 5.0);
        else push[habit] = std::copysign(std::exp(std::abs(value)) - 1, value);
    }

    static constexpr double USUAL_MIXING = 0.05;
    double push[MIXING] = {};
    double mixing = USUAL_MIXING;  // The weight of the norm, against 1 for the hole's own chances.
};

// One decision: its moves, and their chances for the blueprint or for a player with habits.
class Choice {
public:
    Choice(Baseline& baseline_, const Course& course)
        : place(baseline_.player.locate(course.line, course.state)), street(course.state.street),
          owes(course.state.to_call() > 0), baseline(baseline_) {
        calls_all_in = std::exchange(place.moves[CALL_SLOT], CALL_MOVE) != CALL_MOVE;
        if (course.state.can_raise()) {  // Anyone may go all-in, though the blueprint may not.
            const Chips most = largest_raise(course.state);
            shove = int(std::find(place.moves, place.moves + place.move_count, most) - place.moves);
            if (shove == MOST_SLOTS) --shove;
            else if (shove == place.move_count) place.moves[place.move_count++] = most;
        }
        if (!street && place.defending != 1) {
            repriced.resize(CLASSES);
            baseline.player.preflop_mixes(place, repriced.data());
        }
    }

    const Blueprint::Table& table() const { return place.blueprint->tables[place.table]; }
    float scale() const { return Player::scale_of(place); }
    int class_of(const int* board) const { return street ? Player::class_of(place, board, BOARD_CARDS[street]) : 0; }

    Mix blueprint(int board_class, int bucket) const {
        if (street) return Player::postflop_mix(place, board_class, bucket);
        Mix mix = repriced.empty() ? baseline.player.preflop_mix(place, bucket) : repriced[bucket];
        if (calls_all_in) mix[shove] += std::exchange(mix[CALL_SLOT], 0);
        return mix;
    }

    // Call it before `staying` and `bent`.
    void set_class(int board_class) {
        if (board_class == norm_class) return;
        const bool second = place.reading_count > 1 && place.readings[1].weight > 0.5;
        const Place::Reading& reading = place.readings[second];
        const Norm norm = baseline.norm(place, *reading.decision, street, norm_class = board_class);
        const auto odds_of = [](double share) { return share / (1 - share); };
        const double raising = std::clamp(norm.raising, 0.03, 0.6);
        weakest_stay = odds_of(std::clamp(norm.folding, 0.15, 0.97));
        weakest_value = odds_of(1 - raising), middle_value = odds_of(1 - raising / 2);
        raise_share = std::clamp(norm.raising / std::max(1 - norm.folding, 1e-9), 0.02, 0.95);
        sizes = {};
        for (int move = 0; move < reading.decision->moves; ++move)
            if (reading.slots[move] > CALL_SLOT) sizes[reading.slots[move]] += norm.sizes[move];
        if (shove && reading.slots[reading.decision->moves - 1] <= CALL_SLOT) sizes[shove] = 1;
    }

    // The chance not to fold, for a bucket to which the blueprint gives `mix`.
    double staying(const Mix& mix, int bucket, const Bend& bend) const {
        if (!owes) return 1;
        const double lead = squared(baseline.odds[street][bucket] / weakest_stay), push = bend.push[STAYING];
        const double stays = (1 - SLIP) * (1 - mix[FOLD_SLOT]) + SLIP * lead / (1 + lead);
        return pushed(stays, push, push > 0 ? std::min(lead, 3.0) : std::max(lead, 1 / 3.0));
    }

    // The chance of each move, likewise.
    Mix bent(const Mix& mix, int bucket, const Bend& bend) const {
        const double stays = staying(mix, bucket, bend);
        Mix out{1 - stays, stays};
        if (!shove) return out;
        const double odds = baseline.odds[street][bucket], lead = squared(odds / middle_value);
        const double stayed = 1 - mix[FOLD_SLOT], raised = std::max(stayed - mix[CALL_SLOT], 0.0);
        double share = (raised + bend.mixing * raise_share) / (stayed + bend.mixing);
        share = pushed(share, bend.push[RAISING], bend.push[RAISING] > 0 ? 0.25 : std::clamp(lead, 0.7, 30.0));
        const double tilt = bend.push[HONESTY] * (odds - weakest_value) / (odds + weakest_value);
        const double up = share * (1 + std::max(tilt, 0.0)), down = (1 - share) * (1 + std::max(-tilt, 0.0));
        const double raises = stays * up / (up + down);
        out[CALL_SLOT] -= raises;

        // Raises beyond the blueprint's have its usual sizes.
        const double unsized = std::max(raises - raised, 0.0) + 2 * bend.mixing * raises + 1e-12;
        const double shoved = std::min((mix[shove] + unsized * sizes[shove]) / (raised + unsized), 1.0);
        double shoves = 1;
        if (shoved < 1 - 1e-9) {
            const double push = bend.push[SHOVING], slip = (1 - shoved) * SHOVE_SLIP * lead / (1 + lead);
            shoves = pushed(shoved + slip, push, push > 0 ? 0.02 * std::clamp(lead, 0.5, 2.0) : 10);
            const double each = raises * (1 - shoves) / ((1 - shoved) * (raised + unsized));
            for (int slot = CALL_SLOT + 1; slot < place.move_count; ++slot) out[slot] = each * (mix[slot] + unsized * sizes[slot]);
        }
        out[shove] = raises * shoves;
        return out;
    }

    Place place;
    int street, shove = 0;  // The slot of the largest raise, or 0 if there can be none.
    bool owes;

private:
    static constexpr double SLIP = 0.01;         // The share of folds and calls that follow from strength alone.
    static constexpr double SHOVE_SLIP = 0.004;  // The share of a strong hole's other raises that go all-in.

    static double squared(double x) { return x * x; }

    // Moves a chance towards 1 or, with a push below zero, towards 0. A higher `lead` ends higher.
    static double pushed(double chance, double push, double lead) {
        return push > 0 ? 1 - (1 - chance) / (1 + push * lead) : chance * lead / (lead - push);
    }

    Baseline& baseline;
    bool calls_all_in;          // The place has an all-in where the call would be.
    std::vector<Mix> repriced;  // Before the flop, against a raise of a size that the blueprint lacks.
    // Of the norm. The first three are odds, as `Baseline::odds` are.
    double weakest_stay = 1, weakest_value = 1, middle_value = 1, raise_share = 0;
    Mix sizes{};
    int norm_class = -1;
};

// What is believed of each seat: a habit in a context is the sum of that context's terms.
struct Beliefs {
    Habits sum(const double* values, int seat, int context) const {
        Habits total{};
        for (size_t i = 0; i < terms_a_context; ++i) {
            const double* term = values + (seat * term_count + terms[context * terms_a_context + i]) * HABITS;
            for (int habit = 0; habit < HABITS; ++habit) total[habit] += term[habit];
        }
        return total;
    }

    const int32_t* terms;  // Contexts x `terms_a_context`.
    size_t terms_a_context, term_count;
    const double *means, *variances;  // Seats x `term_count` x habits.
};

}  // namespace feltwork::ring
