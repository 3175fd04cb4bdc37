// How the hand loop makes views.
#pragma once

#include <nanobind/nanobind.h>

namespace feltwork {

// Whether instances of this class are views.
bool is_view_type(nanobind::handle type);

// An instance of `type`, for which is_view_type() must hold.
nanobind::object empty_view(nanobind::handle type);

// Only for a view that nothing else refers to. `state` must be a Betting.
void fill_view(nanobind::handle view, nanobind::handle context, nanobind::handle state,
               nanobind::handle board, nanobind::handle hole);

}  // namespace feltwork
