// The betting of one hold'em hand. It knows no cards, and is cheap to copy.
// Seats count from the button's left. Nothing here checks its arguments: the bindings do.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace feltwork {

using Chips = std::int64_t;
constexpr int MAX_SEATS = 10;
constexpr int STREETS = 4;
constexpr int BOARD_CARDS[STREETS] = {0, 3, 4, 5};
template <class T> using PerSeat = std::array<T, MAX_SEATS>;

enum class Structure : std::uint8_t { NoLimit, PotLimit, Limit };
enum class Reopen : std::uint8_t { FullRaise, HalfRaise, AnyRaise };
enum class Move : std::uint8_t { Fold, Check, Call, Bet, Raise };

struct BettingRules {
    std::array<Chips, STREETS> bet;       // the bet in limit, else the smallest one
    std::array<int, STREETS> cap;         // bets and raises allowed; negative for no cap
    std::array<int, STREETS> first;       // the seat that opens the street
    Chips bring_in;                       // owed before the flop even if the big blind is short
    Structure structure;
    Reopen reopen;
    bool match_last_raise;                // a raise must be as large as the one before
};

struct Pot {
    Chips amount;
    unsigned seats;  // a bit for each seat that can win it
};

struct Betting {
    BettingRules rules;
    PerSeat<Chips> stack{}, bet{};
    PerSeat<Chips> paid{};      // live chips put in this hand, which decide the side pots
    PerSeat<Chips> acted_at{};  // the price when the seat last acted this street, or -1
    Chips dead = 0;             // antes that every seat can win
    Chips pot = 0;
    Chips high = 0;             // the largest bet this street
    Chips level = 0;            // the last bet that counted as a full one
    Chips raise_size = 0;
    unsigned live = 0, with_chips = 0, pending = 0;
    int seats = 0, street = 0, raises = 0, aggressor = -1, steps = 0;
    int turn = -1;              // -1 once the betting is over
    struct { Chips added, to; int seat, street; Move move; bool all_in; } last{};
    struct { Chips amount; int seat; } refund{};  // a bet that went back after the last move

    Betting(const BettingRules& rules_, int seats_, const Chips* stacks, const Chips* antes,
            const Chips* blinds, bool live_antes)
        : rules(rules_), seats(seats_) {
        live = with_chips = (1u << seats) - 1;
        for (int s = 0; s < seats; ++s) {
            stack[s] = stacks[s] - antes[s];
            pot += antes[s];
            (live_antes ? paid[s] : dead) += antes[s];
            put_in(s, blinds[s]);
        }
        open_street();
    }

    static bool has(unsigned set, int seat) { return set >> seat & 1; }
    static bool several(unsigned set) { return set & (set - 1); }

    // The largest total that any opponent of `seat` could reach on this street.
    Chips cover(int seat) const {
        Chips most = 0;
        for (int s = 0; s < seats; ++s)
            if (s != seat && has(live, s)) most = std::max(most, bet[s] + stack[s]);
        return most;
    }

    Chips price(int seat) const {
        if (street > 0 || high >= rules.bring_in) return high;
        return std::max(high, std::min(rules.bring_in, cover(seat)));
    }

    Chips to_call() const { return std::min(stack[turn], price(turn) - bet[turn]); }

    // What a call costs, as a share of the pot that it can win. Bets beyond the stack do not count.
    double call_odds() const {
        const Chips owed = to_call();
        Chips prize = pot + owed;
        for (int s = 0; s < seats && owed == stack[turn]; ++s)
            prize -= std::max<Chips>(bet[s] - bet[turn] - owed, 0);
        return owed ? double(owed) / double(prize) : 0;
    }

    bool can_raise() const {
        const Chips owed = price(turn);
        if (raises == rules.cap[street] || bet[turn] + stack[turn] <= owed) return false;
        if (acted_at[turn] >= 0 && !is_full(owed - acted_at[turn])) return false;
        return cover(turn) > owed;
    }

    Chips min_raise() const {
        // In limit, a raise completes an all-in that was too small to count.
        const Chips from = rules.structure == Structure::Limit ? level : price(turn);
        return std::min(bet[turn] + stack[turn], from + raise_size);
    }

    Chips max_raise() const {
        if (rules.structure == Structure::NoLimit) return bet[turn] + stack[turn];
        return rules.structure == Structure::Limit ? min_raise() : pot_raise(1.0);
    }

    // Call, then raise by this share of the pot, as nearly as the limits allow.
    Chips pot_raise(double share) const {
        if (rules.structure == Structure::Limit) return min_raise();
        if (rules.structure == Structure::PotLimit) share = std::min(share, 1.0);
        const Chips all_in = bet[turn] + stack[turn];
        const double wanted = double(price(turn)) + share * double(pot + to_call());
        return std::max(min_raise(), Chips(std::min(wanted, double(all_in))));
    }

    void fold() {
        live &= ~(1u << turn);
        end_move(Move::Fold, 0);
    }

    void call() {
        const Chips owed = to_call();
        put_in(turn, owed);
        end_move(owed ? Move::Call : Move::Check, owed);
    }

    void raise_to(Chips total) {
        const Chips before = price(turn), added = total - bet[turn];
        const bool limit = rules.structure == Structure::Limit;
        const bool full = is_full(total - (limit ? level : before));
        raises += full || !limit;
        if (full || rules.reopen != Reopen::HalfRaise) level = total;
        if (!limit && rules.match_last_raise) raise_size = std::max(raise_size, total - before);
        put_in(turn, added);
        aggressor = turn;
        pending = live & with_chips;
        end_move(before ? Move::Raise : Move::Bet, added);
    }

    // The main pot, then each side pot. Returns how many there are.
    int pots(PerSeat<Pot>& out) const {
        int count = 0;
        Chips below = 0, placed = 0;
        for (unsigned in = live; in;) {
            Chips top = INT64_MAX;
            for (int s = 0; s < seats; ++s)
                if (has(in, s)) top = std::min(top, paid[s]);
            Pot next{count ? 0 : dead, in};
            for (int s = 0; s < seats; ++s) {
                next.amount += std::clamp(paid[s], below, top) - below;
                if (paid[s] == top) in &= ~(1u << s);
            }
            placed += next.amount;
            below = top;
            out[count++] = next;
        }
        out[count - 1].amount += pot - placed;  // folded seats may have paid more than live ones
        return count;
    }

    unsigned best(unsigned among, const int* ranks) const {
        unsigned winners = 0;
        for (int s = 0, top = 0; s < seats; ++s) {
            if (!has(among, s) || (winners && ranks[s] < top)) continue;
            winners = (winners && ranks[s] == top ? winners : 0) | 1u << s;
            top = ranks[s];
        }
        return winners;
    }

    // What each seat takes from the pots. Each pot is split apart, and its odd chips go to the
    // first winner left of the button.
    PerSeat<Chips> winnings(const int* ranks) const {
        PerSeat<Chips> won{};
        PerSeat<Pot> all;
        const int count = pots(all);
        for (int p = 0; p < count; ++p) {
            const unsigned winners = best(all[p].seats, ranks);
            const Chips amount = all[p].amount;
            const int ways = __builtin_popcount(winners);
            for (int s = 0; s < seats; ++s)
                if (has(winners, s)) won[s] += amount / ways;
            won[__builtin_ctz(winners)] += amount % ways;
        }
        return won;
    }

private:
    bool is_full(Chips by) const {
        if (rules.reopen == Reopen::AnyRaise) return by > 0;
        return (rules.reopen == Reopen::HalfRaise ? 2 * by : by) >= raise_size;
    }

    void put_in(int seat, Chips chips) {
        stack[seat] -= chips;
        bet[seat] += chips;
        paid[seat] += chips;
        pot += chips;
        high = std::max(high, bet[seat]);
        if (!stack[seat]) with_chips &= ~(1u << seat);
    }

    int next_pending(int from) const {
        const unsigned ahead = pending >> from << from;
        return __builtin_ctz(ahead ? ahead : pending);
    }

    void open_street() {
        acted_at.fill(-1);
        raises = 0;
        aggressor = -1;
        raise_size = rules.bet[street];
        level = street ? 0 : std::max(high, rules.bring_in);
        pending = live & with_chips;
        if (street == 0) {  // blinds may leave a seat with nothing to decide
            for (int s = 0; s < seats; ++s)
                if (cover(s) <= bet[s]) pending &= ~(1u << s);
            if (!pending || (!several(pending) && bet[next_pending(0)] >= price(next_pending(0))))
                return close_street();
        }
        turn = next_pending(rules.first[street]);
    }

    void end_move(Move move, Chips added) {
        last = {added, bet[turn], turn, street, move, stack[turn] == 0};
        refund = {};
        ++steps;
        acted_at[turn] = price(turn);
        pending &= ~(1u << turn);
        if (pending && several(live)) turn = next_pending(turn);
        else close_street();
    }

    void close_street() {
        const int top = int(std::max_element(bet.begin(), bet.begin() + seats) - bet.begin());
        Chips matched = 0;
        for (int s = 0; s < seats; ++s)
            if (s != top) matched = std::max(matched, bet[s]);
        refund = {bet[top] - matched, top};
        stack[top] += refund.amount;
        paid[top] -= refund.amount;
        pot -= refund.amount;
        if (stack[top]) with_chips |= 1u << top;
        bet.fill(0);
        high = 0;
        turn = -1;
        if (street + 1 < STREETS && several(live & with_chips)) {
            ++street;
            open_street();
        }
    }
};

}  // namespace feltwork
