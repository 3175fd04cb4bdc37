// The base classes of Situation and View, with the fields that bots read on most decisions.
// They use Python's own C API, where a field costs half of what a nanobind property does.
#include "view.hpp"

#include "bind_betting.hpp"
#include "slots.hpp"

namespace nb = nanobind;
using namespace feltwork;

namespace {

// A Situation or a View. It holds no cards but the board so far and one hole.
struct ViewObject {
    PyObject_HEAD
    PyObject* context;       // what all the views of one hand share
    PyObject* state;         // a Betting
    PyObject* board;
    PyObject* hole;          // null in a Situation
    const Betting* betting;  // inside `state`
};

PyTypeObject* view_base = nullptr;

ViewObject& view_of(PyObject* self) { return *reinterpret_cast<ViewObject*>(self); }

int seat(const Betting& b) { return b.turn; }
Chips pot(const Betting& b) { return b.pot; }
int raises(const Betting& b) { return b.raises; }

nb::tuple opponents(const Betting& b) {
    return seats_in(b.turn < 0 ? b.live : b.live & ~(1u << b.turn));
}

double pot_odds(const Betting& b) {
    const Chips owed = field::to_call(b);
    return owed ? double(owed) / double(b.pot + owed) : 0.0;
}

template <auto read> PyObject* get(PyObject* self, void*) {
    const Betting* betting = view_of(self).betting;
    if (!betting) return PyErr_Format(PyExc_AttributeError, "this view belongs to no hand");
    try {
        return nb::cast(read(*betting)).release().ptr();
    } catch (const std::exception&) {
        return PyErr_NoMemory();
    }
}

template <auto read> constexpr PyGetSetDef computed(const char* name, const char* doc) {
    return {name, get<read>, nullptr, doc, nullptr};
}

PyGetSetDef SITUATION_FIELDS[] = {
    computed<seat>("seat", "The seat to act. Seats count from the button's left, so a player's "
                           "seat changes each hand."),
    computed<field::stacks>("stacks", "The chips that each seat has not put in yet."),
    computed<field::bets>("bets", "What each seat has put in on this street."),
    computed<pot>("pot", "Every chip put in, this street's bets included."),
    computed<opponents>("opponents", "The other seats that have not folded."),
    computed<raises>("raises", "The bets and raises on this street, without the blinds."),
    computed<field::to_call>("to_call", "What a call costs; at most the stack."),
    computed<pot_odds>("pot_odds",
                       "`to_call / (pot + to_call)`: the equity at which a call breaks even."),
    computed<field::can_raise>("can_raise", "Whether a bet or a raise is allowed."),
    computed<field::min_raise>("min_raise",
                               "The smallest total to raise to; 0 if no raise is allowed."),
    computed<field::max_raise>("max_raise",
                               "The largest total to raise to; 0 if no raise is allowed."),
    {},
};

PyMemberDef SITUATION_MEMBERS[] = {
    {"_context", T_OBJECT_EX, offsetof(ViewObject, context), READONLY, nullptr},
    {"_state", T_OBJECT_EX, offsetof(ViewObject, state), READONLY, nullptr},
    {"board", T_OBJECT_EX, offsetof(ViewObject, board), READONLY, "The board cards dealt so far."},
    {},
};

PyMemberDef VIEW_MEMBERS[] = {
    {"hole", T_OBJECT_EX, offsetof(ViewObject, hole), READONLY, "This seat's two hole cards."},
    {},
};

// The arguments are the context, the state, the board and, as the fourth of a View, the hole.
// With none, the fields stay empty, for a subclass that stands in for a view in a test.
template <int ARGUMENTS> int init(PyObject* self, PyObject* args, PyObject* keywords) {
    if (!PyTuple_GET_SIZE(args) && !keywords) return 0;
    PyObject *context, *state, *board, *hole = nullptr;
    if (!PyArg_UnpackTuple(args, "__init__", ARGUMENTS, ARGUMENTS, &context, &state, &board, &hole))
        return -1;
    if (view_of(self).state || !nb::isinstance<Betting>(state) || !nb::inst_ready(state)) {
        PyErr_SetString(PyExc_TypeError, "a view is made once, from a betting state");
        return -1;
    }
    fill_view(self, context, state, board, hole);
    return 0;
}

int traverse(PyObject* self, visitproc visit, void* arg) {
    const ViewObject& view = view_of(self);
    Py_VISIT(Py_TYPE(self));
    for (PyObject* held : {view.context, view.state, view.board, view.hole}) Py_VISIT(held);
    return 0;
}

void dealloc(PyObject* self) {
    const ViewObject& view = view_of(self);
    PyTypeObject* type = Py_TYPE(self);
    PyObject_GC_UnTrack(self);
    for (PyObject* held : {view.context, view.state, view.board, view.hole}) Py_XDECREF(held);
    type->tp_free(self);
    Py_DECREF(type);
}

nb::object make_type(const char* name, initproc init, PyMemberDef* members, PyGetSetDef* fields,
                     nb::handle base) {
    PyType_Slot slots[] = {
        {Py_tp_init, reinterpret_cast<void*>(init)},
        {Py_tp_traverse, reinterpret_cast<void*>(traverse)},
        {Py_tp_dealloc, reinterpret_cast<void*>(dealloc)},
        {Py_tp_members, members},
        {fields ? Py_tp_getset : 0, fields},
        {},
    };
    const unsigned flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC;
    PyType_Spec spec{name, sizeof(ViewObject), 0, flags, slots};
    return checked(PyType_FromSpecWithBases(&spec, base.ptr()));
}

}  // namespace

bool feltwork::is_view_type(nb::handle type) {
    return PyType_Check(type.ptr()) &&
           PyType_IsSubtype(reinterpret_cast<PyTypeObject*>(type.ptr()), view_base);
}

ViewParts feltwork::parts_of(nb::handle self) {
    if (!PyObject_TypeCheck(self.ptr(), view_base) || !view_of(self.ptr()).hole)
        throw nb::type_error("this is not the view of a hand");
    const ViewObject& view = view_of(self.ptr());
    return {view.context, view.board, view.hole, view.betting};
}

nb::object feltwork::empty_view(nb::handle type) {
    return checked(PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type.ptr()), 0));
}

void feltwork::fill_view(nb::handle self, nb::handle context, nb::handle state, nb::handle board,
                         nb::handle hole) {
    ViewObject& view = view_of(self.ptr());
    view.betting = nb::inst_ptr<Betting>(state);
    Py_XSETREF(view.state, state.inc_ref().ptr());
    Py_XSETREF(view.context, context.inc_ref().ptr());
    Py_XSETREF(view.board, board.inc_ref().ptr());
    Py_XSETREF(view.hole, hole.inc_ref().ptr());
}

void bind_view(nb::module_& m) {
    nb::object situation = make_type("feltwork._native.SituationBase", init<3>, SITUATION_MEMBERS,
                                     SITUATION_FIELDS, {});
    nb::object view = make_type("feltwork._native.ViewBase", init<4>, VIEW_MEMBERS, nullptr, situation);
    m.attr("SituationBase") = situation;
    m.attr("ViewBase") = view;
    view_base = reinterpret_cast<PyTypeObject*>(view.release().ptr());
}
