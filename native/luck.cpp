// AIVAT's control variates for the board: how each card changed the showdowns ahead. Each number
// has a mean of zero over the card that fell, whatever the players did before or after it.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <optional>

#include "betting.hpp"
#include "random.hpp"
#include "read_cards.hpp"
#include "tiers.hpp"

namespace nb = nanobind;
using namespace feltwork;

namespace {

using LuckTiers = Tiers<50, 70, 85, 95>;
constexpr int TIERS = LuckTiers::COUNT;
// Boards that stand for all the ways a hand can end. If there are no more, each is taken once.
constexpr int SAMPLED_BOARDS = 48, ALL_IN_BOARDS = 1024;

// A seat's showdown is in one cell: behind or ahead, its tier, and the best opponent's.
// Ties are in none. The last column, SHARE, is its share of the pot.
constexpr int SHARE = 2 * TIERS * TIERS, CELLS = SHARE + 1;
constexpr int SCALES = 2;  // Each change is scaled by the chips at risk, and by the likely bets.
constexpr int ALL_IN = (STREETS - 1) * SCALES * CELLS, COLUMNS = ALL_IN + 1;
constexpr Chips POTS_TO_COME[STREETS] = {0, 3, 2, 1}, MOST_POTS_TO_COME = 50, LIMIT_BETS = 3;

struct Deal {
    int seats = 0;
    PerSeat<Hand> holes;
    std::vector<Hand> board, unseen;  // Single cards.
    uint64_t seed;
};

// Each seat's rank on the boards that can still come once `street` is dealt.
template <int MOST> struct Runouts {
    int count = 0;
    Hand boards[MOST];
    Rank ranks[MAX_SEATS][MOST];

    Runouts(const Deal& deal, int street) {
        Hand known, deck[DECK_SIZE];
        int size = int(std::copy(deal.unseen.begin(), deal.unseen.end(), deck) - deck);
        for (int i = 0; i < BOARD_SIZE; ++i)
            if (i < BOARD_CARDS[street]) known += deal.board[i];
            else deck[size++] = deal.board[i];
        const int missing = BOARD_SIZE - BOARD_CARDS[street];
        int64_t ways = 1;
        for (int i = 0; i < missing; ++i) ways = ways * (size - i) / (i + 1);
        if (ways <= MOST) {
            enumerate(known, deck, size, missing);
        } else {
            Random random(deal.seed, street * MOST + MOST);
            for (int left = 0; count < MOST; ++count) {  // Deal the deck out, again and again.
                if (left < missing) left = size;
                boards[count] = known;
                for (int i = 0; i < missing; ++i, --left) {
                    std::swap(deck[left - 1], deck[random.below(left)]);
                    boards[count] += deck[left - 1];
                }
            }
        }
        for (int s = 0; s < deal.seats; ++s) rank_hands(deal.holes[s], boards, count, ranks[s]);
    }

    void enumerate(Hand so_far, const Hand* deck, int size, int missing) {
        if (!missing) boards[count++] = so_far;
        else while (size-- > 0) enumerate(so_far + deck[size], deck, size, missing - 1);
    }

    // Each seat's mean share of a pot that `among` contest.
    PerSeat<double> shares(unsigned among) const {
        Rank best[MOST] = {};
        float winners[MOST] = {};
        PerSeat<double> share{};
        const auto each_seat = [&](auto work) {
            for (unsigned rest = among; rest; rest &= rest - 1)
                for (int s = __builtin_ctz(rest), i = 0; i < count; ++i) work(s, i);
        };
        each_seat([&](int s, int i) { best[i] = std::max(best[i], ranks[s][i]); });
        each_seat([&](int s, int i) { winners[i] += ranks[s][i] == best[i]; });
        int32_t parts[MOST], won[MAX_SEATS] = {};
        for (int i = 0; i < count; ++i) parts[i] = int32_t(float(POT_PARTS) / winners[i]);
        each_seat([&](int s, int i) { won[s] += ranks[s][i] == best[i] ? parts[i] : 0; });
        for (int s = 0; s < MAX_SEATS; ++s) share[s] = won[s] / (double(POT_PARTS) * count);
        return share;
    }
};

// For each seat still in: the chance of each cell, and its share of the pot.
struct ShowdownOdds : Runouts<SAMPLED_BOARDS> {
    uint8_t tiers[MAX_SEATS][SAMPLED_BOARDS];
    unsigned live = 0;
    double cells[MAX_SEATS][CELLS];

    ShowdownOdds(const Deal& deal, int street) : Runouts(deal, street) {
        for (int i = 0; i < count; ++i) {
            const auto& on_board = LuckTiers::of(boards[i]);
            for (int s = 0; s < std::min(deal.seats, MAX_SEATS); ++s)
                tiers[s][i] = uint8_t(on_board.tier(ranks[s][i]));
        }
    }

    const ShowdownOdds& among(unsigned seats) {
        if (seats == live) return *this;
        live = seats;
        const auto share = shares(live);
        for (unsigned rest = live; rest; rest &= rest - 1) {
            const int s = __builtin_ctz(rest);
            Rank rival[SAMPLED_BOARDS] = {};
            uint8_t rival_tier[SAMPLED_BOARDS] = {};
            for (unsigned others = live ^ 1u << s; others; others &= others - 1)
                for (int other = __builtin_ctz(others), i = 0; i < count; ++i) {
                    rival[i] = std::max(rival[i], ranks[other][i]);
                    rival_tier[i] = std::max(rival_tier[i], tiers[other][i]);
                }
            int times[SHARE] = {};
            for (int i = 0; i < count; ++i) {
                const int ahead = ranks[s][i] > rival[i];
                const int cell = (ahead * TIERS + tiers[s][i]) * TIERS + rival_tier[i];
                times[cell] += ranks[s][i] != rival[i];
            }
            for (int cell = 0; cell < SHARE; ++cell) cells[s][cell] = times[cell] * (1.0 / count);
            cells[s][SHARE] = share[s];
        }
        return *this;
    }
};

class Meter {
public:
    explicit Meter(const Deal& deal_) : deal(deal_) {}
    int boards = 0;

    // `state` is the start of a street after the flop; `rows` has each seat's columns.
    void street(const Betting& state, const PerSeat<double*>& rows) {
        const ShowdownOdds& before = at(odds, state.street - 1).among(state.live);
        const ShowdownOdds& after = at(odds, state.street).among(state.live);
        Chips most = MOST_POTS_TO_COME * state.pot;
        if (state.rules.structure == Structure::Limit) {
            most = 0;
            for (int s = state.street; s < STREETS; ++s) most += LIMIT_BETS * state.rules.bet[s];
        }
        for (unsigned rest = state.live; rest; rest &= rest - 1) {
            const int s = __builtin_ctz(rest);
            const Chips at_risk = std::min({state.stack[s], state.cover(s), most});
            const double likely = double(std::min(at_risk, POTS_TO_COME[state.street] * state.pot));
            const double *now = after.cells[s], *was = before.cells[s];
            double* row = rows[s] + (state.street - 1) * SCALES * CELLS;
            for (int cell = 0; cell < CELLS; ++cell) {
                const double change = now[cell] - was[cell];
                row[cell] += change * double(cell == SHARE ? state.pot : at_risk);
                row[CELLS + cell] += change * likely;
            }
        }
    }

    // The betting ended before the river: what each seat won, less what it could expect.
    void all_in(const Betting& state, const PerSeat<double*>& rows) {
        PerSeat<Pot> pots;
        for (int p = 0, count = state.pots(pots); p < count; ++p) {
            const auto expected = at(all_ins, state.street).shares(pots[p].seats);
            const auto won = at(odds, STREETS - 1).shares(pots[p].seats);
            for (int s = 0; s < state.seats; ++s)
                rows[s][ALL_IN] += double(pots[p].amount) * (won[s] - expected[s]);
        }
    }

private:
    template <class T> T& at(std::optional<T> (&made)[STREETS], int street) {
        if (!made[street]) boards += made[street].emplace(deal, street).count;
        return *made[street];
    }

    const Deal& deal;
    std::optional<ShowdownOdds> odds[STREETS];
    std::optional<Runouts<ALL_IN_BOARDS>> all_ins[STREETS];
};

using Rows = nb::ndarray<double, nb::shape<-1, COLUMNS>, nb::c_contig, nb::device::cpu>;

// Adds to each player's row of `out` the control variates of one deal. `hands` holds the states of
// each hand, and `players` who sat in each seat. Returns the number of boards that were ranked.
int board_luck(nb::tuple holes, nb::handle board, nb::handle dead, uint64_t seed, nb::list hands,
               nb::list players, Rows out) {
    const size_t seats = holes.size();
    if (seats < 2 || seats > MAX_SEATS || out.shape(0) != seats || hands.size() != players.size())
        throw nb::value_error("each of 2 to 10 seats needs a hole and a row, and each hand players");
    Deal deal{int(seats), {}, {}, {}, seed};
    CardSet seen = 0;
    for (size_t s = 0; s < seats; ++s) deal.holes[s] = read_hand(holes[s], 2, 2, seen);
    read_cards(board, BOARD_SIZE, BOARD_SIZE, seen, [&](Hand card) { deal.board.push_back(card); });
    read_cards(dead, 0, DECK_SIZE, seen, [](Hand) {});
    deal.unseen.reserve(DECK_SIZE);
    for (Hand card : CARD_HANDS)
        if (!(card.cards() & seen)) deal.unseen.push_back(card);

    Meter meter(deal);
    for (size_t h = 0; h < hands.size(); ++h) {
        PerSeat<double*> rows{};
        for (size_t s = 0; s < seats; ++s) {
            const size_t player = nb::cast<size_t>(players[h][s]);
            if (player >= seats) throw nb::value_error("no such player");
            rows[s] = out.data() + player * COLUMNS;
        }
        int street = 0;
        for (nb::handle item : nb::cast<nb::list>(hands[h])) {
            const auto& state = nb::cast<const Betting&>(item);
            if (state.seats != deal.seats) throw nb::value_error("a hand has other seats");
            if (state.street > street) meter.street(state, rows);
            street = state.street;
            if (state.turn < 0 && street < STREETS - 1 && Betting::several(state.live))
                meter.all_in(state, rows);
        }
    }
    return meter.boards;
}

}  // namespace

void bind_luck(nb::module_& m) {
    m.attr("TIERS") = TIERS;
    m.def("board_luck", board_luck, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
          nb::arg().noconvert());
}
