// What the bindings share to check their arguments.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

namespace feltwork {

// A contiguous array of this shape, in which -1 is any length.
template <class T, Py_ssize_t... SHAPE>
using Array = nanobind::ndarray<T, nanobind::shape<SHAPE...>, nanobind::c_contig, nanobind::device::cpu>;

// Raises ValueError in Python.
inline void require(bool holds, const char* message) {
    if (!holds) throw nanobind::value_error(message);
}

}  // namespace feltwork
