// The extension module. Each part binds its own names.
#include <nanobind/nanobind.h>

void bind_betting(nanobind::module_&);
void bind_calibrate(nanobind::module_&);
void bind_cards(nanobind::module_&);
void bind_cfr(nanobind::module_&);
void bind_deal(nanobind::module_&);
void bind_env(nanobind::module_&);
void bind_hand_loop(nanobind::module_&);
void bind_view(nanobind::module_&);
void bind_strengths(nanobind::module_&);
void bind_luck(nanobind::module_&);
void bind_postflop(nanobind::module_&);
void bind_ring(nanobind::module_&);
void bind_ring_habits(nanobind::module_&);
void bind_ring_player(nanobind::module_&);
void bind_rollouts(nanobind::module_&);
void bind_stopwatch(nanobind::module_&);
void bind_equity(nanobind::module_&);

NB_MODULE(_native, m) {
    nanobind::set_leak_warnings(false);  // caches hold states until the process ends
    bind_betting(m);
    bind_calibrate(m);
    bind_cards(m);
    bind_cfr(m);
    bind_deal(m);
    bind_env(m);
    bind_hand_loop(m);
    bind_view(m);
    bind_strengths(m);
    bind_luck(m);
    bind_postflop(m);
    bind_ring(m);
    bind_ring_habits(m);
    bind_ring_player(m);
    bind_rollouts(m);
    bind_stopwatch(m);
    bind_equity(m);
}
