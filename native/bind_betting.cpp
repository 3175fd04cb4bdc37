// Betting as Python sees it: immutable, so each move returns the next state.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/vector.h>

#include "bind_arguments.hpp"
#include "bind_betting.hpp"

namespace nb = nanobind;
using namespace nb::literals;
using namespace feltwork;

namespace {

constexpr Chips MAX_CHIPS = 1'000'000'000'000'000;

Betting start(const std::vector<Chips>& stacks, const std::vector<Chips>& antes,
              const std::vector<Chips>& blinds, int structure, std::array<Chips, STREETS> bets,
              std::array<int, STREETS> caps, std::array<int, STREETS> first, Chips bring_in,
              int reopen, bool match_last_raise, bool live_antes) {
    const int seats = int(std::min<size_t>(stacks.size(), MAX_SEATS + 1));
    require(seats >= 2 && seats <= MAX_SEATS, "a table has 2 to 10 seats");
    require(antes.size() == stacks.size() && blinds.size() == stacks.size(),
            "each seat needs a stack, an ante and a blind");
    for (int s = 0; s < seats; ++s) {
        require(stacks[s] > 0 && stacks[s] <= MAX_CHIPS, "a stack is out of range");
        require(antes[s] >= 0 && antes[s] <= stacks[s] && blinds[s] >= 0 &&
                    blinds[s] <= stacks[s] - antes[s],
                "a forced bet is out of range");
    }
    for (int street = 0; street < STREETS; ++street) {
        require(bets[street] > 0 && bets[street] <= MAX_CHIPS, "a bet size is out of range");
        require(first[street] >= 0 && first[street] < seats, "no such seat acts first");
    }
    require(bring_in >= 0 && bring_in <= MAX_CHIPS, "the bring-in is out of range");
    require(structure >= 0 && structure <= 2 && reopen >= 0 && reopen <= 2, "no such rule");
    require(Reopen(reopen) != Reopen::HalfRaise || Structure(structure) == Structure::Limit,
            "the half-bet rule is for limit only");
    const BettingRules rules{bets, caps, first, bring_in, Structure(structure), Reopen(reopen),
                             match_last_raise};
    return {rules, seats, stacks.data(), antes.data(), blinds.data(), live_antes};
}

// `Betting.last` is a named tuple. `kind` is `move` as a word, and can only be read by name.
PyStructSequence_Field LAST_MOVE_FIELDS[] = {
    {"move", nullptr}, {"seat", nullptr},   {"street", nullptr}, {"added", nullptr},
    {"to", nullptr},   {"all_in", nullptr}, {"kind", nullptr},   {},
};
PyStructSequence_Desc LAST_MOVE{"feltwork._native.LastMove", "The move that led to a betting state.",
                                LAST_MOVE_FIELDS, 6};
PyTypeObject* last_move_type = nullptr;

nb::object last_move(const Betting& b) {
    static PyObject* const KINDS[] = {
        PyUnicode_InternFromString("fold"), PyUnicode_InternFromString("check"),
        PyUnicode_InternFromString("call"), PyUnicode_InternFromString("bet"),
        PyUnicode_InternFromString("raise")};
    const auto& last = b.last;
    nb::object fields[] = {nb::int_(int(last.move)), nb::int_(last.seat), nb::int_(last.street),
                           nb::int_(last.added),     nb::int_(last.to),   nb::bool_(last.all_in),
                           nb::borrow(KINDS[int(last.move)])};
    nb::object named = nb::steal(PyStructSequence_New(last_move_type));
    if (!named.is_valid()) throw nb::python_error();
    for (size_t i = 0; i < std::size(fields); ++i)
        PyStructSequence_SET_ITEM(named.ptr(), i, fields[i].release().ptr());
    return named;
}

template <class Play> Betting after(const Betting& b, Play play) {
    require(b.turn >= 0, "the betting is over");
    Betting next = b;
    play(next);
    return next;
}

}  // namespace

void bind_betting(nb::module_& m) {
    using B = const Betting&;
    last_move_type = PyStructSequence_NewType(&LAST_MOVE);
    if (!last_move_type) throw nb::python_error();
    m.attr("LastMove") = nb::handle(reinterpret_cast<PyObject*>(last_move_type));
    m.def("start_betting", start, nb::kw_only(), "stacks"_a, "antes"_a, "blinds"_a, "structure"_a,
          "bets"_a, "caps"_a, "first"_a, "bring_in"_a, "reopen"_a, "match_last_raise"_a,
          "live_antes"_a);
    nb::class_<Betting>(m, "Betting", nb::is_final())
        .def_ro("turn", &Betting::turn)
        .def_ro("street", &Betting::street)
        .def_ro("pot", &Betting::pot)
        .def_ro("raises", &Betting::raises)
        .def_ro("aggressor", &Betting::aggressor)
        .def_ro("steps", &Betting::steps)
        .def_prop_ro("stacks", field::stacks)
        .def_prop_ro("bets", field::bets)
        .def_prop_ro("live", [](B b) { return seats_in(b.live); })
        .def_prop_ro("to_call", field::to_call)
        .def_prop_ro("call_odds", [](B b) { return b.turn < 0 ? 0 : b.call_odds(); })
        .def_prop_ro("cover", [](B b) { return b.turn < 0 ? 0 : b.cover(b.turn); })
        .def_prop_ro("can_raise", field::can_raise)
        .def_prop_ro("min_raise", field::min_raise)
        .def_prop_ro("max_raise", field::max_raise)
        .def_prop_ro("refund", [](B b) { return nb::make_tuple(b.refund.seat, b.refund.amount); })
        .def_prop_ro("last", last_move)
        .def("pot_raise", [](B b, double share) {
            require(share >= 0, "the share of the pot must be 0 or more");
            return field::can_raise(b) ? b.pot_raise(std::min(share, double(MAX_CHIPS))) : 0;
        })
        .def("fold", [](B b) { return after(b, [](Betting& next) { next.fold(); }); })
        .def("call", [](B b) { return after(b, [](Betting& next) { next.call(); }); })
        .def("raise_to", [](B b, Chips total) {
            require(is_legal_raise(b, total), "that raise is not allowed");
            return after(b, [=](Betting& next) { next.raise_to(total); });
        })
        .def("force_raise", [](B b, Chips total) {  // one that another dealer's rules allow
            require(b.turn >= 0 && total > b.price(b.turn) &&
                        total <= b.bet[b.turn] + b.stack[b.turn],
                    "that is no raise");
            return after(b, [=](Betting& next) { next.raise_to(total); });
        })
        .def("pots", [](B b) {
            PerSeat<Pot> pots;
            const int count = b.pots(pots);
            return tuple_of(count, [&](int p) {
                return nb::make_tuple(pots[p].amount, seats_in(pots[p].seats));
            });
        })
        .def("settle", [](B b, const std::vector<int>& ranks) {
            require(b.turn < 0, "the betting is not over");
            require(ranks.size() == size_t(b.seats), "each seat needs a rank");
            const auto won = b.winnings(ranks.data());
            return tuple_of(b.seats, [&](int s) { return b.stack[s] + won[s]; });
        });
}
