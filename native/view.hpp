// The memory of a Situation or a View. It holds no cards but the board so far and one hole.
#pragma once

#include <nanobind/nanobind.h>

#include "betting.hpp"

namespace feltwork {

struct ViewObject {
    PyObject_HEAD
    PyObject* context;       // what all the views of one hand share
    PyObject* state;         // a Betting
    PyObject* board;
    PyObject* hole;          // null in a Situation
    const Betting* betting;  // inside `state`
};

// Whether instances of this class are ViewObjects.
bool is_view_type(nanobind::handle type);

// An instance of `type`, for which is_view_type() must hold. `state` must be a Betting.
nanobind::object new_view(nanobind::handle type, nanobind::handle context, nanobind::handle state,
                          nanobind::handle board, nanobind::handle hole);

}  // namespace feltwork
