// Plays ring blueprints: finds the decision that is most like the real one, and prices it anew.
// Any line has an answer, as the hand is described in the way that the blueprint's own nodes are.
#pragma once

#include <map>
#include <utility>

#include "ring_blueprint.hpp"
#include "ring_line.hpp"

namespace feltwork::ring {

constexpr int FOLD_SLOT = 0, CALL_SLOT = 1, MOST_SLOTS = 2 * MOST_MOVES;
using Mix = std::array<double, MOST_SLOTS>;  // The chance of each of a place's moves.

// Where a real decision lies in a blueprint. It does not depend on the cards.
struct Place {
    struct Reading {
        const Blueprint::Decision* decision;
        double weight;
        int slots[MOST_MOVES];  // Of the legal moves that stand for the decision's own.
    };

    Blueprint* blueprint;
    int table;
    Reading readings[2];  // One decision, or the two between whose bets the real one lies.
    int reading_count = 0, move_count = 2;
    Chips moves[MOST_SLOTS] = {FOLD_MOVE, CALL_MOVE};  // Then the raises.
    // Against a bet outside the blueprint's sizes, a bluff gains the same if so many times as many
    // holes go on, or so many times as many fold.
    double defending = 1, folding = 1;
    double crowd = 1;  // The real opponents over the blueprint's.
    // In limit, in a pot with more players or raises than the blueprint knows: the pot odds, and the
    // share of the reference range that may be ahead of a hole for it to be best as often as they ask.
    // Each bet or raise counts as one more opponent.
    double odds = 1, most_ahead = -1;
    int value_raise = 0;  // Over limpers, the slot of the raise that the best holes always make.
    bool never_folds = false, short_stack = false;
};

// One for each game, and for each thread.
class Player {
public:
    // `blueprints` are by rising stack. `solve_short` gives push or fold for this game with so many
    // chips after the antes. `order` has the classes of starting hand from the strongest down.
    Player(std::vector<Blueprint*> blueprints, std::function<Blueprint*(double)> solve_short,
           const std::array<int, CLASSES>& order)
        : blueprints(std::move(blueprints)), solve_short(std::move(solve_short)), order(order) {}

    // Heads-up it has only push or fold.
    bool plays(const Betting& state) const { return state.seats == 2 ? state.street == 0 : !blueprints.empty(); }

    // Someone is to act in `state`, which is where `line` has come to.
    Place locate(const Line& line, const Betting& state) {
        Place place;
        int tree = PREFLOP;
        if (state.street) std::tie(place.blueprint, tree) = postflop_tree(line, state);
        else place.blueprint = preflop_blueprint(line, state, place.short_stack);
        place.table = place.blueprint->trees[tree].table;
        // Push or fold takes a called raise to a showdown, so what little is behind goes in at once.
        const bool pushed = place.short_stack && line.round.raises && state.can_raise();
        if (pushed && in_pots(state, largest_raise(state)) <= COMMITTED_POTS) place.moves[CALL_SLOT] = largest_raise(state);

        const auto [first, end] = place.blueprint->nearest_decisions(tree, line.round.spot(state));
        const Blueprint::Decision* decisions = place.blueprint->decisions.data();
        const double faced = size_faced(state);
        int above = first;
        while (above < end && decisions[above].faced < faced * (1 - SAME_SIZE)) ++above;
        const Blueprint::Decision& like = decisions[std::min(above, end - 1)];
        if (above > first && above < end && like.faced > faced * (1 + SAME_SIZE)) {
            const double lower = pseudo_harmonic(faced, decisions[above - 1].faced, like.faced);
            add_reading(place, decisions[above - 1], lower, state), add_reading(place, like, 1 - lower, state);
        } else {
            add_reading(place, like, 1, state);
            const double defending = (1 + like.faced) / (1 + faced);
            if (line.round.raises && like.faced > 0 && std::abs(defending - 1) > SAME_PRICE)
                place.defending = defending, place.folding = defending * faced / like.faced;
        }
        const double opponents = count_of(state.live) - 1;
        const double like_opponents = like.spot[OPPONENTS_ENTERED] + like.spot[OPPONENTS_WAITING];
        if (state.street) place.crowd = std::max(opponents / std::max(like_opponents, 1.0), 1.0);
        else place.never_folds = !line.round.raises && state.call_odds() <= CHEAP_ODDS / opponents;
        const bool unknown = place.crowd > 1 || line.round.raises > like.spot[RAISES];
        if (state.street && unknown && state.to_call() && state.rules.structure == Structure::Limit) {
            place.odds = state.call_odds();
            place.most_ahead = 1 - std::pow(place.odds, 1 / (opponents + line.round.raises));
        }
        if (!state.street && !line.round.raises && place.blueprint->stack > PUSH_FOLD_BB && has_open_limper(line.round))
            place.value_raise = slot_of(place, legal_move(state, OVER_LIMPERS_POTS, false));
        return place;
    }

    // For one hole. `board` has the `size` cards that are out, in the order dealt.
    Mix mix(const Place& place, const int* board, int size, int card, int other_card) {
        if (!size) {
            const int hand_class = preflop_bucket(std::max(card, other_card), std::min(card, other_card));
            Mix mix = preflop_mix(place, hand_class);
            if (place.defending != 1 && mix[place.defending < 1 ? CALL_SLOT : FOLD_SLOT] > 0)
                std::tie(mix[FOLD_SLOT], mix[CALL_SLOT]) = repriced(place).folds_and_calls[hand_class];
            return mix;
        }
        const Standing standing = standing_of(Hand::of(card) + Hand::of(other_card), hand_of(board, size),
                                              place.blueprint->tables[place.table].reference);
        const int bucket = bucket_of(standing.draw, standing.share(scale_of(place)), size == BOARD_SIZE);
        Mix mix = postflop_mix(place, class_of(place, board, size), bucket);
        if (standing.ahead == 0) call_instead(mix, mix[FOLD_SLOT]);  // Its bucket may hold worse holes too.
        return mix;
    }

    // The same for every hole: `take(hole, mix)`. A hole that the board blocks gets the weakest one's.
    template <class Take> void each_mix(const Place& place, const int* board, int size, Take take) {
        Mix mixes[CLASSES];
        if (!size) {
            preflop_mixes(place, mixes);
            for (int hole = 0; hole < HOLE_COUNT; ++hole) take(hole, mixes[HOLE_CLASSES[hole]]);
            return;
        }
        const Blueprint::Table& table = place.blueprint->tables[place.table];
        const Ranking ranking(hand_of(board, size));
        uint8_t buckets[HOLE_COUNT] = {};
        ranking.buckets(table.reference.data(), scale_of(place), buckets);
        const int board_class = class_of(place, board, size);
        for (int bucket = 0; bucket < table.buckets; ++bucket) mixes[bucket] = postflop_mix(place, board_class, bucket);
        for (int hole = 0; hole < HOLE_COUNT; ++hole) take(hole, mixes[buckets[hole]]);
        for (int i = 0; i < ranking.count && ranking.is_best(ranking.order[i]); ++i) {
            Mix mix = mixes[buckets[ranking.order[i]]];
            call_instead(mix, mix[FOLD_SLOT]);
            take(ranking.order[i], mix);
        }
    }

    static constexpr double PUSH_FOLD_BB = 12;  // Up to this depth it opens all-in or not at all.
    static constexpr double CHEAP_ODDS = 0.2;   // At these pot odds against one opponent, no hole folds for a limp.

private:
    friend class Baseline;  // These two read it a bucket at a time.
    friend class Choice;

    static constexpr double SAME_SIZE = 1e-3;      // As a share of the bet.
    static constexpr double SAME_PRICE = 0.02;     // As a share of the minimum defence frequency.
    static constexpr double NEARLY_ALL_IN = 0.5;   // Of the stack: a short stack takes such a raise for a push.
    static constexpr double COMMITTED_POTS = 1;    // Behind, after a call.
    // The blueprint answers a limper who often traps, and then gains next to nothing by raising. Real limpers
    // are weaker, so this many classes, about 8% of holes, always raise.
    static constexpr int VALUE_CLASSES = 18;
    static constexpr double OVER_LIMPERS_POTS = 1;
    static constexpr double STACK_STEP = 1.08;     // Short stacks are rounded to a power of this, in units.
    static constexpr float STACK_DISTANCE = 0.3f;  // For each doubling between a blueprint's stack and the real one.
    // Before the flop others may still raise, so folds give way to calls only once a bluff costs under this share.
    static constexpr double PREFLOP_SLACK = 0.75;
    // After it a better price first makes each hole count as stronger. Under this share, folds are also cut.
    static constexpr double POSTFLOP_SLACK = 0.5;

    Blueprint* preflop_blueprint(const Line& line, const Betting& state, bool& short_stack) {
        const Round& round = line.round;
        const unsigned rivals = round.raises ? round.entered(state) | 1u << round.raiser : state.live;
        const double stack = double(line.effective_stack(state.turn, rivals)), depth = stack / line.unit;
        const bool pushed = round.raises ? double(state.high) >= NEARLY_ALL_IN * stack : !round.limpers;
        const bool shallow = depth <= PUSH_FOLD_BB;
        short_stack = state.seats == 2 || (shallow && pushed && state.rules.structure == Structure::NoLimit);
        if (short_stack) {
            const double rounded = line.unit * std::pow(STACK_STEP, std::round(std::log(depth) / std::log(STACK_STEP)));
            Blueprint*& solved = short_stacks[rounded];
            return solved ? solved : solved = solve_short(rounded);
        }
        const auto misfit = [&](const Blueprint* each) {
            return std::pair{(each->stack < PUSH_FOLD_BB) != shallow, std::max(depth / each->stack, each->stack / depth)};
        };
        return *std::min_element(blueprints.begin(), blueprints.end(), [&](auto a, auto b) { return misfit(a) < misfit(b); });
    }

    // The blueprint with the most alike flop, and in it the most alike way into this street.
    std::pair<Blueprint*, int> postflop_tree(const Line& line, const Betting& state) {
        std::array<float, 8> pot;
        std::copy(line.pot_kind.begin(), line.pot_kind.end(), pot.begin());
        pot[6] = line.flop_log_depths[state.turn];
        pot[7] = float(double(line.effective_stack(state.turn, line.on_flop)) / line.unit);
        const auto [blueprint, flop] = flops.get(0, pot, [&] { return nearest_flop(pot); });
        if (state.street == 1) return {blueprint, flop};
        StreetStart start = line.start;
        start[1] = line.log_depths[state.turn];
        return {blueprint, blueprint->nearest_tree(blueprint->trees[flop].table + state.street - 1, start)};
    }

    std::pair<Blueprint*, int> nearest_flop(const std::array<float, 8>& pot) const {
        std::array<float, 7> kind;
        std::copy_n(pot.begin(), kind.size(), kind.begin());
        std::pair<Blueprint*, int> best;
        float least = 0;
        for (Blueprint* blueprint : blueprints) {
            auto [far, tree] = blueprint->nearest_flop(kind);
            far += STACK_DISTANCE * float(std::abs(std::log2(pot[7] / blueprint->stack)));
            if (!best.first || far < least) least = far, best = {blueprint, tree};
        }
        return best;
    }

    static void add_reading(Place& place, const Blueprint::Decision& decision, double weight, const Betting& state) {
        Place::Reading& reading = place.readings[place.reading_count++];
        reading.decision = &decision, reading.weight = weight;
        for (int move = 0; move < decision.moves; ++move)
            reading.slots[move] = slot_of(place, legal_move(state, decision.sizes[move], move == decision.moves - 1));
    }

    // Adds the move to the place if it is new.
    static int slot_of(Place& place, Chips move) {
        if (move == CALL_MOVE) return CALL_SLOT;
        const int slot = int(std::find(place.moves, place.moves + place.move_count, move) - place.moves);
        if (slot == place.move_count) place.moves[place.move_count++] = move;
        return slot;
    }

    // Someone other than a blind has limped, which the blueprint itself never does first.
    static bool has_open_limper(const Round& round) {
        for (unsigned left = round.limpers; left; left &= left - 1)
            if (round.positions[__builtin_ctz(left)] > SMALL_BLIND) return true;
        return false;
    }

    static Mix blueprint_mix(const Place& place, int board_class, int bucket) {
        Mix mix{};
        for (int r = 0; r < place.reading_count; ++r) {
            const Place::Reading& reading = place.readings[r];
            double chances[MOST_MOVES];
            place.blueprint->chances(place.table, *reading.decision, board_class, bucket, chances);
            for (int move = 0; move < reading.decision->moves; ++move) mix[reading.slots[move]] += reading.weight * chances[move];
        }
        return mix;
    }

    static void call_instead(Mix& mix, double chance) { mix[FOLD_SLOT] -= chance, mix[CALL_SLOT] += chance; }

    Mix preflop_mix(const Place& place, int hand_class) const {
        Mix mix = blueprint_mix(place, 0, hand_class);
        if (place.value_raise && std::count(order.begin(), order.begin() + VALUE_CLASSES, hand_class))
            mix[place.value_raise] += std::exchange(mix[FOLD_SLOT], 0) + std::exchange(mix[CALL_SLOT], 0);
        if (place.never_folds || hand_class == order[0]) call_instead(mix, mix[FOLD_SLOT]);
        return mix;
    }

    // At a worse price the weakest calls fold, and at a better one the strongest folds call.
    void preflop_mixes(const Place& place, Mix* mixes) const {
        double folds = 0, calls = 0;
        for (int each = 0; each < CLASSES; ++each) {
            mixes[each] = preflop_mix(place, each);
            folds += combos(each) * mixes[each][FOLD_SLOT], calls += combos(each) * mixes[each][CALL_SLOT];
        }
        if (place.defending < 1) {
            double left = (1 - place.defending) * calls;
            for (int i = CLASSES - 1; i > 0 && left > 0; --i) {
                const double chance = std::min(mixes[order[i]][CALL_SLOT], left / combos(order[i]));
                call_instead(mixes[order[i]], -chance), left -= chance * combos(order[i]);
            }
        } else if (place.defending > 1) {
            double left = std::max((1 - place.folding / PREFLOP_SLACK) * folds, (place.defending - 1) * (HOLE_COUNT - folds));
            for (int i = 0; i < CLASSES && left > 0; ++i) {
                const double chance = std::min(mixes[order[i]][FOLD_SLOT], left / combos(order[i]));
                call_instead(mixes[order[i]], chance), left -= chance * combos(order[i]);
            }
        }
    }

    struct Repriced {
        Place::Reading reading{};
        double defending = 1;
        std::array<std::pair<double, double>, CLASSES> folds_and_calls;
    };

    // What preflop_mixes changes, kept for recent places. Each has one reading, and follows a raise.
    const Repriced& repriced(const Place& place) {
        constexpr size_t SLOTS = 2039;  // A prime.
        const Place::Reading& reading = place.readings[0];
        if (recent_prices.empty()) recent_prices.resize(SLOTS);
        Repriced& kept = recent_prices[(size_t(reading.decision->row) + size_t(place.defending * 0x1p30)) % SLOTS];
        if (kept.reading.decision != reading.decision || kept.defending != place.defending ||
            !std::equal(reading.slots, reading.slots + reading.decision->moves, kept.reading.slots)) {
            Mix mixes[CLASSES];
            preflop_mixes(place, mixes);
            kept.reading = reading, kept.defending = place.defending;
            for (int each = 0; each < CLASSES; ++each) kept.folds_and_calls[each] = {mixes[each][FOLD_SLOT], mixes[each][CALL_SLOT]};
        }
        return kept;
    }

    static bool has_the_odds(const Place& place, int bucket) {
        const bool on_river = place.table % 3 == 0;
        constexpr double OUTS[] = {0, 4, 8, 9, 9, 12, 0}, UNSEEN = 46;  // By kind of draw.
        const int draw = on_river ? NONE : int(std::upper_bound(FIRST_BUCKETS, std::end(FIRST_BUCKETS), bucket) - FIRST_BUCKETS) - 1;
        const float share = std::min(float(place.most_ahead) * scale_of(place), 1.f);
        return OUTS[draw] > place.odds * UNSEEN || bucket >= bucket_of(draw, share, on_river);
    }

    static Mix postflop_mix(const Place& place, int board_class, int bucket) {
        Mix mix = blueprint_mix(place, board_class, bucket);
        if (place.most_ahead >= 0 && has_the_odds(place, bucket)) call_instead(mix, mix[FOLD_SLOT]);
        if (place.folding < POSTFLOP_SLACK) call_instead(mix, mix[FOLD_SLOT] * (1 - place.folding / POSTFLOP_SLACK));
        return mix;
    }

    // A hole plays like one that has this many times as much of the reference range ahead of it.
    static float scale_of(const Place& place) { return float(place.crowd / place.defending); }

    static int class_of(const Place& place, const int* board, int size) {
        const Texture texture(board, size);
        return place.blueprint->tables[place.table].classes == COARSE_CLASSES[size - 3] ? texture.coarse() : texture.fine();
    }

    static Hand hand_of(const int* cards, int size) {
        Hand hand;
        for (int i = 0; i < size; ++i) hand += Hand::of(cards[i]);
        return hand;
    }

    static int combos(int hand_class) {
        const int row = hand_class / RANK_COUNT, column = hand_class % RANK_COUNT;
        return row == column ? 6 : row < column ? 4 : 12;
    }

    std::vector<Blueprint*> blueprints;
    std::function<Blueprint*(double)> solve_short;
    std::array<int, CLASSES> order;
    std::map<double, Blueprint*> short_stacks;
    std::vector<Repriced> recent_prices;
    Memo<8, std::pair<Blueprint*, int>> flops;
};

}  // namespace feltwork::ring
