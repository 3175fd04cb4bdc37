// The hand loop of hold'em: the steps of Table.view and Table.apply, without their Python frames.
// It calls Python at every step, so it keeps the GIL.
#include <nanobind/nanobind.h>

#include "bind_betting.hpp"
#include "menu.hpp"
#include "slots.hpp"
#include "view.hpp"

namespace nb = nanobind;
using namespace feltwork;

namespace {

nb::object interned(const char* text) { return checked(PyUnicode_InternFromString(text)); }

// Makes and reads instances of Action.
class Actions {
public:
    explicit Actions(nb::type_object type_)
        : type(type_), kind(type, "kind"), amount(type, "amount"), label(type, "label"),
          detail(type, "detail") {}

    nb::object make(nb::handle kind_, nb::handle amount_, nb::handle label_, nb::handle detail_) const {
        nb::object action = checked(PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type.ptr()), 0));
        kind.set(action, kind_);
        amount.set(action, amount_);
        label.set(action, label_);
        detail.set(action, detail_);
        return action;
    }

    // Plays a legal action that has no reason. For anything else: false, with nothing changed.
    // Python keeps one copy of a word that is written in the source, so addresses are compared.
    bool play(nb::handle action, Betting& state) const {
        if (!action.type().is(type) || !label.holds(action, empty) || !detail.holds(action, empty))
            return false;
        const bool folds = kind.holds(action, fold);
        if (folds && state.to_call()) {
            state.fold();
        } else if (folds || kind.holds(action, call)) {
            state.call();
        } else {
            const nb::object chips = amount.get(action);
            if (!kind.holds(action, raise) || !PyLong_CheckExact(chips.ptr())) return false;
            int overflow;  // gives -1, which is no legal total
            const Chips total = PyLong_AsLongLongAndOverflow(chips.ptr(), &overflow);
            if (!is_legal_raise(state, total)) return false;
            state.raise_to(total);
        }
        return true;
    }

private:
    nb::type_object type;
    Slot kind, amount, label, detail;
    nb::object fold = interned("fold"), call = interned("call"), raise = interned("raise"),
               empty = interned("");
};

// Copies betting states into Python objects, using again those that nothing else refers to.
class StatePool {
public:
    nb::object copy(const Betting& state) {
        nb::object& spare = states[next++ % SIZE];
        if (spare.is_valid() && Py_REFCNT(spare.ptr()) == 1) *nb::inst_ptr<Betting>(spare) = state;
        else spare = nb::cast(state, nb::rv_policy::copy);
        return spare;
    }

private:
    static constexpr size_t SIZE = 256;  // more than the steps of a deal at six seats
    nb::object states[SIZE];
    size_t next = 0;
};

// An item of a tuple or a list.
nb::object item(nb::handle items, Py_ssize_t index) {
    if (index < 0 || index >= PySequence_Fast_GET_SIZE(items.ptr()))
        throw nb::index_error("each seat needs a hole and a player, and each player a way to act");
    return nb::borrow(PySequence_Fast_GET_ITEM(items.ptr(), index));
}

nb::object tuple_or_list(nb::handle items) {
    return checked(PySequence_Fast(items.ptr(), "holes, players and acts are sequences"));
}

class HandPlayer {
public:
    HandPlayer(nb::type_object table_type_, nb::type_object view_type_, const Actions& actions_)
        : table_type(table_type_), view_type(view_type_), actions(actions_) {
        if (!is_view_type(view_type)) throw nb::type_error("views must derive from ViewBase");
    }

    // Plays a move of a menu, if there is one, and then as `play` does.
    nb::object play_on(nb::handle table, nb::handle move_, nb::handle acts, nb::handle players) {
        if (!move_.is_none()) {
            const Chips move = nb::cast<Chips>(move_);
            const nb::object current = table_state.get(checked_table(table));
            const nb::object next = pool.copy(nb::cast<const Betting&>(current));
            Betting& state = *nb::inst_ptr<Betting>(next);
            if (!env::is_legal_move(state, move)) throw nb::value_error("that move is not legal");
            env::play_move(state, move);
            nb::cast<nb::list>(table_states.get(table)).append(next);
            table_state.set(table, next);
        }
        return play(table, acts, players, nb::none());
    }

    // Returns None at the end of the hand, or the view of a player whose way to act is None.
    nb::object play(nb::handle table, nb::handle acts_, nb::handle players_, nb::handle after_step) {
        checked_table(table);
        const nb::object context = table_context.get(table), acts = tuple_or_list(acts_),
                         players = tuple_or_list(players_), holes = tuple_or_list(table_holes.get(table)),
                         board = checked(PySequence_Tuple(table_board.get(table).ptr()));
        nb::list states = nb::cast<nb::list>(table_states.get(table));
        nb::object view, visible_board;
        for (int street = -1;;) {
            const nb::object current = table_state.get(table);
            if (!current.type().is(betting_type) || !nb::inst_ready(current))
                throw nb::type_error("a table needs a betting state");
            const Betting& state = *nb::inst_ptr<Betting>(current);
            if (state.turn < 0) return nb::none();
            if (state.street != street) {
                street = state.street;
                visible_board = checked(PyTuple_GetSlice(board.ptr(), 0, BOARD_CARDS[street]));
            }
            // A view that the last bot kept must stay as it is. Any other can be used again.
            if (!view.is_valid() || Py_REFCNT(view.ptr()) > 1 || !view.type().is(view_type))
                view = empty_view(view_type);
            fill_view(view, context, current, visible_board, item(holes, state.turn));

            const nb::object act = item(acts, nb::cast<Py_ssize_t>(item(players, state.turn)));
            if (act.is_none()) return view;
            const nb::object action = checked(PyObject_CallOneArg(act.ptr(), view.ptr()));

            const nb::object next = pool.copy(state);
            if (actions.play(action, *nb::inst_ptr<Betting>(next))) {
                states.append(next);
                table_state.set(table, next);
            } else {  // Table.apply keeps the reason, or says what is illegal
                table.attr(apply)(action);
            }
            if (!after_step.is_none()) after_step();
        }
    }

private:
    nb::handle checked_table(nb::handle table) const {
        if (!PyObject_TypeCheck(table.ptr(), reinterpret_cast<PyTypeObject*>(table_type.ptr())))
            throw nb::type_error("only a table can be played");
        return table;
    }

    nb::type_object table_type, view_type;
    Actions actions;
    Slot table_context{table_type, "_context"}, table_holes{table_type, "holes"},
        table_board{table_type, "board"}, table_state{table_type, "state"},
        table_states{table_type, "states"};
    nb::handle betting_type = nb::type<Betting>();
    nb::object apply = interned("apply");
    StatePool pool;
};

}  // namespace

void bind_hand_loop(nb::module_& m) {
    const auto any = nb::arg().none();
    nb::class_<Actions>(m, "Actions", nb::is_final())
        .def(nb::init<nb::type_object>())
        .def("make", &Actions::make, any, any, any, any);
    nb::class_<HandPlayer>(m, "HandPlayer", nb::is_final())
        .def(nb::init<nb::type_object, nb::type_object, const Actions&>())
        .def("play", &HandPlayer::play, any, any, any, any)
        .def("play_on", &HandPlayer::play_on, any, any, any, any);
}
