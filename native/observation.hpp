// What a seat knows, as numbers from 0 to 1. games/learning/features.py names the parts.
// Trained weights depend on every value here, so any change needs a new FEATURES_VERSION.
#pragma once

#include <cstring>

#include "buckets.hpp"

namespace feltwork {

// The bets and raises of a hand so far.
struct Aggression {
    PerSeat<uint8_t> streets{};             // a bit for each on which the seat bet or raised
    std::array<uint8_t, STREETS> raises{};  // up to MOST_RAISES
    static constexpr int MOST_RAISES = 4;

    // Adds the move that led to `state`.
    void add_move(const Betting& state) {
        if (state.last.move < Move::Bet) return;
        streets[state.last.seat] |= uint8_t(1 << state.last.street);
        raises[state.last.street] += raises[state.last.street] < MOST_RAISES;
    }
};

struct Observation {
    float hole[DECK_SIZE], board[DECK_SIZE], street[STREETS];
    float high_rank, low_rank, pair, suited;
    float strength, category[STRAIGHT_FLUSH + 1], flush_draw, straight_draw;
    float board_rank, board_pairs, board_suited;
    float pot, to_call, min_raise, max_raise, effective_stack;
    float pot_odds, depth, opponents, position, raises[STREETS];
    struct Seat {
        float seated, live, button, stack, bet, paid, raised[STREETS];
    } seats[MAX_SEATS];  // from the seat to act, round to its left
};
constexpr int FEATURES = sizeof(Observation) / sizeof(float);

class Observer {
public:
    // `preflop` has the strength of each class of starting hand.
    explicit Observer(const std::array<float, BUCKETS>& preflop_) : preflop(preflop_) {}

    // `out` must be all 0. `hole` is null if it is unknown. Of `board`, only what is out is read.
    void observe(const Betting& state, const Aggression& aggression, Chips big_blind, const int* hole,
                 const int* board, Observation& out) const {
        out.street[state.street] = 1;
        Hand shared;
        for (int i = 0; i < BOARD_CARDS[state.street]; ++i) out.board[board[i]] = 1, shared += Hand::of(board[i]);
        if (state.street) describe_board(shared, out);
        if (hole) describe_hole(std::max(hole[0], hole[1]), std::min(hole[0], hole[1]), shared, out);
        describe_betting(state, aggression, big_blind, out);
    }

private:
    static constexpr float HALF_BB = 20;  // the amount that is written as 0.5
    static constexpr float ACE = RANK_COUNT - 1;

    template <int... PERCENTS> static float share_beaten(Hand board, Rank rank) {
        static constexpr float SHARES[] = {0, (PERCENTS / 100.f)...};
        return SHARES[Tiers<PERCENTS...>::of(board).tier(rank)];
    }

    static void describe_board(Hand board, Observation& out) {
        const unsigned ranks = (board.suit(0) | board.suit(1) | board.suit(2) | board.suit(3)) & 0x1FFF;
        const int suited = std::max({board.count(0), board.count(1), board.count(2), board.count(3)});
        out.board_rank = float(31 - __builtin_clz(ranks)) / ACE;
        out.board_pairs = float(board.size() - __builtin_popcount(ranks)) / 3;
        out.board_suited = float(suited) / BOARD_SIZE;
    }

    void describe_hole(int high, int low, Hand board, Observation& out) const {
        const bool pair = high / 4 == low / 4;
        out.hole[high] = out.hole[low] = 1;
        out.high_rank = float(high / 4) / ACE, out.low_rank = float(low / 4) / ACE;
        out.pair = pair, out.suited = high % 4 == low % 4;
        if (!board.bits) {
            out.strength = preflop[preflop_bucket(high, low)];
            out.category[pair ? PAIR : HIGH_CARD] = 1;
            return;
        }
        const Hand all = board + Hand::of(high) + Hand::of(low);
        const Rank rank = all.rank();
        const int category = rank >> 26;
        out.category[category] = 1;
        out.strength = share_beaten<5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 84, 88, 91, 94, 96,
                                    98, 99>(board, rank);
        if (board.size() == BOARD_SIZE) return;
        out.flush_draw = category < FLUSH && (all.count(high % 4) == 4 || all.count(low % 4) == 4);
        const unsigned outs = category < STRAIGHT ? straight_outs(all) & ~straight_outs(board) : 0;
        out.straight_draw = !outs ? 0 : outs & (outs - 1) ? 1 : 0.5f;
    }

    // Four values are worked out at once, and stored side by side from the field `first` on.
    using Four = float __attribute__((vector_size(4 * sizeof(float))));
    static Four four(Chips a, Chips b, Chips c, Chips d) { return Four{float(a), float(b), float(c), float(d)}; }
    static void store(Observation& out, const float& first, Four values) {
        char* const start = reinterpret_cast<char*>(&out);
        std::memcpy(start + (reinterpret_cast<const char*>(&first) - start), &values, sizeof values);
    }

    static constexpr auto BITS = [] {
        std::array<std::array<float, STREETS>, 1 << STREETS> bits{};
        for (int set = 0; set < 1 << STREETS; ++set)
            for (int street = 0; street < STREETS; ++street) bits[set][street] = float(set >> street & 1);
        return bits;
    }();

    static void describe_betting(const Betting& state, const Aggression& aggression, Chips big_blind,
                                 Observation& out) {
        const float half = HALF_BB * float(big_blind);
        const auto amounts = [half](Four chips) { return chips / (chips + half); };
        const int turn = state.turn;
        int opponents = -1, before = 0;
        for (int place = 0, s = turn; place < state.seats; ++place, s = s + 1 < state.seats ? s + 1 : 0) {
            Observation::Seat& seat = out.seats[place];
            const int live = Betting::has(state.live, s);
            opponents += live, before += live & (s < turn);
            seat.seated = 1, seat.live = float(live);
            store(out, seat.button, amounts(four(0, state.stack[s], state.bet[s], state.paid[s])));
            std::memcpy(seat.raised, &BITS[aggression.streets[s]], sizeof seat.raised);
        }
        out.seats[state.seats - 1 - turn].button = 1;

        const Chips owed = state.to_call();
        const Chips effective = std::clamp<Chips>(state.cover(turn) - state.bet[turn], 0, state.stack[turn]);
        const bool open = state.can_raise();
        store(out, out.pot, amounts(four(state.pot, owed, open ? state.min_raise() : 0, open ? state.max_raise() : 0)));
        out.effective_stack = float(effective) / (float(effective) + half);
        store(out, out.pot_odds, four(owed, effective, opponents, before) /
                                     four(state.pot + owed, effective + state.pot, MAX_SEATS - 1, opponents));
        const auto& raises = aggression.raises;
        store(out, out.raises[0], four(raises[0], raises[1], raises[2], raises[3]) / float(Aggression::MOST_RAISES));
    }

    std::array<float, BUCKETS> preflop;
};

}  // namespace feltwork
