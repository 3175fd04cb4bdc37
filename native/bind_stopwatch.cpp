// Times each call to a bot. In Python this cost as much as the rest of a decision.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <chrono>
#include <ctime>
#include <limits>
#include <utility>

#include "slots.hpp"

namespace nb = nanobind;
using feltwork::checked;

namespace {

enum Cell { DEADLINE, CALL_NUMBER, PLAYER, CELLS };
using Cells = nb::ndarray<double, nb::shape<CELLS>, nb::c_contig, nb::device::cpu>;

double now() {
    const auto time = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double>(time).count();
}

// The same clock as of the system's last tick, some milliseconds ago. It is far quicker to read.
double roughly_now() {
#ifdef CLOCK_MONOTONIC_COARSE
    timespec time;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
    return double(time.tv_sec) + 1e-9 * double(time.tv_nsec);
#else
    return now();
#endif
}

// A limit of at least ROUGH_FROM_SECONDS is timed roughly, and made longer by the longest tick.
constexpr double ROUGH_FROM_SECONDS = 2, LONGEST_TICK_SECONDS = 0.01;

PyObject* after_call_hook = nullptr;  // owned; guarded by the GIL

void after_call(nb::callable hook) { Py_XSETREF(after_call_hook, hook.release().ptr()); }

void run_after_call_hook() {
    nb::error_scope bots_error;  // puts back any exception that the call raised
    nb::steal(std::exchange(after_call_hook, nullptr))();
}

struct Stopwatch {
    Cells shared;  // another process reads these, to know who is thinking and until when
    nb::callable blame;
    double seconds = std::numeric_limits<double>::infinity();
    int64_t calls = 0;

    nb::object call(int player, nb::handle method, nb::handle argument) {
        volatile double* cells = shared.data();
        const bool rough = seconds >= ROUGH_FROM_SECONDS;
        const double deadline = seconds + (rough ? roughly_now() + LONGEST_TICK_SECONDS : now());
        cells[CALL_NUMBER] = double(++calls);
        cells[PLAYER] = player;
        cells[DEADLINE] = deadline;
        auto answer = nb::steal(PyObject_CallOneArg(method.ptr(), argument.ptr()));
        cells[DEADLINE] = 0;
        if (after_call_hook) run_after_call_hook();
        if (!answer.is_valid()) return blame(player, nb::python_error().value(), seconds);
        const bool late = (rough ? roughly_now() : now()) > deadline;
        return late ? blame(player, nb::none(), seconds) : answer;
    }
};

// The body of a function from `timed`. `bound` holds the stopwatch, the player and the method.
PyObject* call_timed(PyObject* bound, PyObject* argument) {
    Stopwatch* watch = nb::inst_ptr<Stopwatch>(PyTuple_GET_ITEM(bound, 0));
    const int player = int(PyLong_AsLong(PyTuple_GET_ITEM(bound, 1)));
    try {
        return watch->call(player, PyTuple_GET_ITEM(bound, 2), argument).release().ptr();
    } catch (nb::python_error& error) {
        error.restore();
        return nullptr;
    }
}

nb::object timed(nb::pointer_and_handle<Stopwatch> watch, int player, nb::handle method) {
    static PyMethodDef definition{"timed", call_timed, METH_O, nullptr};
    return checked(PyCFunction_New(&definition, nb::make_tuple(watch.h, player, method).ptr()));
}

}  // namespace

void bind_stopwatch(nb::module_& m) {
    m.def("now", now);
    m.def("after_call", after_call);
    nb::class_<Stopwatch>(m, "Stopwatch", nb::is_final())
        .def(nb::init<Cells, nb::callable>(), nb::arg().noconvert(), nb::arg())
        .def_rw("seconds", &Stopwatch::seconds)
        .def_rw("calls", &Stopwatch::calls)
        .def("call", &Stopwatch::call)
        .def("timed", timed);
}
