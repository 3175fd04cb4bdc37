// Scales a model's odds so that, over a range, each move is made as often as asked.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>

#include <algorithm>
#include <cmath>

namespace nb = nanobind;

namespace {

constexpr int KINDS = 3, MOST_ROUNDS = 30;
constexpr double TOLERANCE = 1e-3, LONGEST_STEP = 2;  // In the logarithm of a scale.

// Each row of `odds` becomes probabilities. Newton's method, on one column's scale at a time.
void calibrate(nb::ndarray<double, nb::shape<-1, KINDS>, nb::c_contig, nb::device::cpu> odds,
               nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu> weights,
               std::array<double, KINDS> wanted) {
    const size_t rows = odds.shape(0);
    if (weights.shape(0) != rows) throw nb::value_error("each row needs a weight");
    double scale[KINDS], *const first = odds.data();
    for (int k = 0; k < KINDS; ++k) scale[k] = wanted[k] > 0;
    const auto total = [&](const double* row) {
        return row[0] * scale[0] + row[1] * scale[1] + row[2] * scale[2] + 1e-300;
    };
    for (int round = 0, moved = 1; round < MOST_ROUNDS && moved; ++round) {
        moved = 0;
        for (int k = 0; k < KINDS; ++k) {
            if (!(wanted[k] > 0 && wanted[k] < 1)) continue;
            double frequency = 0, slope = 1e-300;
            for (size_t i = 0; i < rows; ++i) {
                const double chance = first[i * KINDS + k] * scale[k] / total(first + i * KINDS);
                frequency += weights.data()[i] * chance;
                slope += weights.data()[i] * chance * (1 - chance);
            }
            const double step = std::clamp((wanted[k] - frequency) / slope, -LONGEST_STEP, LONGEST_STEP);
            scale[k] *= step > 0 ? 1 + step : 1 / (1 - step);  // Like exp, but never overshoots.
            moved += std::abs(step) > TOLERANCE;
        }
    }
    for (double* row = first; row < first + rows * KINDS; row += KINDS) {
        const double sum = total(row);
        for (int k = 0; k < KINDS; ++k) row[k] *= scale[k] / sum;
    }
}

}  // namespace

void bind_calibrate(nb::module_& m) {
    m.def("calibrate", calibrate, nb::arg().noconvert(), nb::arg(), nb::arg());
}
