// How the hand loop makes views, and observations read them.
#pragma once

#include <nanobind/nanobind.h>

namespace feltwork {

struct Betting;

// What a view holds. They last as long as it does.
struct ViewParts {
    nanobind::handle context, board, hole;
    const Betting* betting;
};

// Throws if this is not a view of a hand.
ViewParts parts_of(nanobind::handle view);

// Whether instances of this class are views.
bool is_view_type(nanobind::handle type);

// An instance of `type`, for which is_view_type() must hold.
nanobind::object empty_view(nanobind::handle type);

// Only for a view that nothing else refers to. `state` must be a Betting.
void fill_view(nanobind::handle view, nanobind::handle context, nanobind::handle state,
               nanobind::handle board, nanobind::handle hole);

}  // namespace feltwork
