#include <nanobind/nanobind.h>

void bind_cards(nanobind::module_&) {}
