// The tables of a VectorEnv. Each deals one hand after another, and stops where it needs a move.
// Players keep their numbers, and seats count from the button's left.
#pragma once

#include <numeric>
#include <stdexcept>
#include <string>

#include "all_in.hpp"
#include "env_blueprints.hpp"
#include "menu.hpp"
#include "observation.hpp"

namespace feltwork::env {

struct Game {
    std::vector<Betting> openings;  // one for each place of the button; only one if it stays
    PerSeat<Chips> stacks;          // by player
    PerSeat<Chips> antes, blinds;   // by seat, in full
    bool live_antes;
    Chips big_blind;
    Chips least_stack, most_stack;  // both 0 if the stacks are fixed
    bool all_in_ev;
    int learners;                   // the first so many players
    bool waits_at_end;              // so that bots can be told how a hand ended
    PerSeat<BlueprintSeat> blueprints;  // by player

    bool has_blueprints() const {
        return std::any_of(blueprints.begin(), blueprints.end(), [](const auto& seat) { return seat.streets; });
    }

    int seats() const { return openings[0].seats; }

    // As Setup.posted in Python.
    Betting opening(const PerSeat<Chips>& chips) const {
        PerSeat<Chips> ante{}, blind{};
        for (int s = 0; s < seats(); ++s) ante[s] = std::min(antes[s], chips[s]);
        Chips& largest = *std::max_element(ante.begin(), ante.end());
        if (live_antes) {
            largest = 0;
            largest = *std::max_element(ante.begin(), ante.end());
        }
        for (int s = 0; s < seats(); ++s) blind[s] = std::min(blinds[s], chips[s] - ante[s]);
        return {openings[0].rules, seats(), chips.data(), ante.data(), blind.data(), live_antes};
    }
};

// All that it takes to play a hand again.
struct Record {
    std::vector<Chips> moves;
    int shift = -1;  // the player in seat 0; -1 before the first deal
    int cards[BOARD_SIZE + 2 * MAX_SEATS];  // the board, then each seat's hole
    PerSeat<Chips> stacks;                  // by seat

    const int* hole(int seat) const { return cards + BOARD_SIZE + 2 * seat; }
};

struct Table {
    Betting state;
    Random deck, dice, runouts;  // apart, so that neither bots nor all_in_ev change the cards
    Aggression aggression{};
    bool learner_moved = false;
    int64_t deals = 0;
    Record hand{}, rewarded{};  // the hand in play, and the last one in which a learner moved

    int player_in(int seat) const {
        const int player = seat + hand.shift;
        return player < state.seats ? player : player - state.seats;
    }
};

struct IdleTable : std::runtime_error {
    using runtime_error::runtime_error;
};

class Tables {
public:
    static constexpr int MOST_IDLE_HANDS = 10'000;  // in a row at one table, with no move of a learner

    const Game game;
    std::vector<Table> tables;
    std::vector<uint8_t> done;   // by table, since it was last cleared
    std::vector<float> rewards;  // by table and player, likewise
    PerSeat<double> winnings{};  // by player, in big blinds, over all hands
    int64_t hands = 0;

    Tables(Game game_, size_t count, uint64_t seed)
        : game(std::move(game_)), done(count), rewards(count * game.seats()), idle_hands(count) {
        if (game.has_blueprints()) lines.assign(count, HashedLine(game.openings[0]));
        tables.reserve(count);
        for (uint64_t t = 0; t < count; ++t)
            tables.push_back({game.openings[0], Random(seed, 3 * t), Random(seed, 3 * t + 1), Random(seed, 3 * t + 2)});
    }

    // Drops the table's hand, whether it is over or not.
    void next_hand(size_t t) { deal(t), play_on(t); }

    // The move must be legal.
    void play(size_t t, Chips move) {
        Table& table = tables[t];
        table.learner_moved |= table.player_in(table.state.turn) < game.learners;
        apply(t, move), play_on(t);
    }

private:
    void apply(size_t t, Chips move) {
        Table& table = tables[t];
        play_move(table.state, move);
        table.aggression.add_move(table.state);
        table.hand.moves.push_back(move);
        if (!lines.empty()) lines[t].add_move(table.state, move);
    }

    void play_on(size_t t) {
        for (Table& table = tables[t];;) {
            const Betting& state = table.state;
            if (state.turn >= 0) {
                const BlueprintSeat& seat = game.blueprints[table.player_in(state.turn)];
                if (state.street >= seat.streets) return;
                const int* const hole = table.hand.hole(state.turn);
                apply(t, blueprint_moves.draw(*seat.player, lines[t], state, hole, table.hand.cards, table.dice));
            } else {
                settle(t);
                if (game.waits_at_end) return;
                deal(t);
            }
        }
    }

    void deal(size_t t) {
        Table& table = tables[t];
        Record& hand = table.hand;
        const int seats = game.seats(), shifts = int(game.openings.size());
        const int shift = hand.shift < 0 ? int(t % shifts) : (hand.shift + 1) % shifts;
        if (table.learner_moved && table.state.turn < 0) std::swap(hand, table.rewarded);
        hand.shift = shift;
        hand.moves.clear();
        table.aggression = {}, table.learner_moved = false, ++table.deals;

        uint8_t deck[DECK_SIZE];
        std::iota(deck, deck + DECK_SIZE, 0);
        for (int i = 0; i < BOARD_SIZE + 2 * seats; ++i) {
            const int drawn = i + int(table.deck.below(DECK_SIZE - i));
            hand.cards[i] = deck[drawn], deck[drawn] = deck[i];
        }
        const uint64_t span = game.most_stack - game.least_stack + 1;
        for (int s = 0; s < seats; ++s)
            hand.stacks[s] = game.most_stack ? game.least_stack + Chips(table.deck.next() % span)
                                             : game.stacks[table.player_in(s)];
        table.state = game.most_stack ? game.opening(hand.stacks) : game.openings[shift];
        if (!lines.empty()) lines[t] = HashedLine(table.state);
    }

    void settle(size_t t) {
        Table& table = tables[t];
        const Betting& state = table.state;
        const PerSeat<double> won = pots_won(table);
        for (int s = 0; s < state.seats; ++s) {
            const double net = (double(state.stack[s] - table.hand.stacks[s]) + won[s]) / double(game.big_blind);
            winnings[table.player_in(s)] += net;
            if (table.learner_moved) rewards[t * state.seats + table.player_in(s)] = float(net);
        }
        ++hands;
        done[t] |= table.learner_moved;
        idle_hands[t] = table.learner_moved ? 0 : idle_hands[t] + 1;
        if (idle_hands[t] >= MOST_IDLE_HANDS)
            throw IdleTable("At table " + std::to_string(t) + ", hand after hand ends before a learner has a turn.");
    }

    PerSeat<double> pots_won(Table& table) const {
        const Betting& state = table.state;
        PerSeat<double> won{};
        if (!Betting::several(state.live)) {
            won[__builtin_ctz(state.live)] = double(state.pot);
            return won;
        }
        const int out = game.all_in_ev ? BOARD_CARDS[state.street] : BOARD_SIZE;
        Hand board, holes[MAX_SEATS];
        for (int i = 0; i < out; ++i) board += Hand::of(table.hand.cards[i]);
        for (int s = 0; s < state.seats; ++s) holes[s] = Hand::of(table.hand.hole(s)[0]) + Hand::of(table.hand.hole(s)[1]);
        if (out < BOARD_SIZE) return expected_winnings(state, holes, board, table.runouts);
        PerSeat<int> ranks{};
        for (int s = 0; s < state.seats; ++s)
            if (Betting::has(state.live, s)) ranks[s] = (board + holes[s]).rank(7);
        const PerSeat<Chips> chips = state.winnings(ranks.data());
        std::copy(chips.begin(), chips.end(), won.begin());
        return won;
    }

    std::vector<int> idle_hands;    // by table
    std::vector<HashedLine> lines;  // likewise, if a blueprint plays
    BlueprintMoves blueprint_moves;
};

}  // namespace feltwork::env
