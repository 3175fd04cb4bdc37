// What a ring blueprint needs to know of a hand's betting so far.
#pragma once

#include "ring_round.hpp"

namespace feltwork::ring {

struct Line {
    Round round;  // The present one.
    double unit;  // That of the first round.
    PerSeat<Chips> stacks{};  // After the antes.
    int street = 0;
    // From the flop on:
    PotKind pot_kind{};
    unsigned on_flop = 0;               // The seats that saw it.
    PerSeat<float> flop_log_depths{};   // By seat.
    PerSeat<float> log_depths{};        // The same at the start of this street.
    StreetStart start{};                // Of a turn or a river, but for the depth.

    explicit Line(const Betting& opening) : round(opening), unit(round.unit), flop_round(round) {
        for (int seat = 0; seat < opening.seats; ++seat) stacks[seat] = opening.stack[seat] + opening.bet[seat];
    }

    // Adds the move that led to `state`.
    void add_move(const Betting& state) {
        round.add_move(state);
        if (state.street > street && state.turn >= 0) open_street(state);
    }

    // What the seat could lose to these others when the hand began.
    Chips effective_stack(int seat, unsigned others) const {
        Chips most = 0;
        for (others &= ~(1u << seat); others; others &= others - 1) most = std::max(most, stacks[__builtin_ctz(others)]);
        return std::max<Chips>(std::min(stacks[seat], most), 1);
    }

private:
    void open_street(const Betting& state) {
        const unsigned seats = state.live & state.with_chips;
        for (unsigned left = seats; left; left &= left - 1)
            log_depths[__builtin_ctz(left)] = float(log_depth(state, __builtin_ctz(left)));
        street = state.street;
        if (street == 1) {
            pot_kind = round.pot_kind(seats), on_flop = state.live, flop_log_depths = log_depths;
        } else {
            if (street == 2) flop_round = round;
            const auto [bet, aggressor, raised] = round.summary(seats);
            const auto earlier = street == 2 ? std::array<int, 3>{} : flop_round.summary(seats);
            start = {float(std::min(count_of(seats), MOST_PLAYERS)), 0, float(bet), float(aggressor), float(raised),
                     float(earlier[0]), float(earlier[1])};
        }
        round = Round(state);
    }

    Round flop_round;
};

}  // namespace feltwork::ring
