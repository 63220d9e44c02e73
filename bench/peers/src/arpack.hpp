// ARPACK's lowest eigenpairs of K x = lambda M x, by shift and invert about zero on a peer's Cholesky factor.
// `peer` runs a driver as: DRIVER MASS.mtx COUNT THREADS < STIFFNESS.mtx
#pragma once

#include <arpack/arpack.h>

#include <cstdio>

#include "harness.hpp"

// M is symmetric, so its columns serve as rows.
inline void multiply(const Matrix<double>& m, const double* x, double* y) {
  for (int64_t j = 0; j < m.n; j++) {
    double sum = 0;
    for (int64_t k = m.start[j]; k < m.start[j + 1]; k++) sum += m.value[k] * x[m.row[k]];
    y[j] = sum;
  }
}

// The basis is SciPy's default, and the tolerance gives backward errors like Arak's.
inline std::vector<double> lowest(Solver<double>& solver, const Matrix<double>& m, int count, int& solves) {
  const double tolerance = 1e-10;
  const a_int n = m.n, basis = std::max(2 * count + 1, 20), length = basis * (basis + 8);
  std::vector<double> residual(n), v(size_t(n) * basis), work(3 * size_t(n)), small(length), b(n), values(count);
  a_int request = 0, info = 0, pointers[14] = {}, settings[11] = {1, 0, 1000, 1, 0, 0, 3};
  while (true) {
    dsaupd_c(&request, "G", n, "LM", count, tolerance, residual.data(), basis, v.data(), n, settings, pointers,
             work.data(), small.data(), length, &info);
    if (request == 99) break;
    double *x = &work[pointers[0] - 1], *y = &work[pointers[1] - 1];
    if (request == 1) std::copy_n(&work[pointers[2] - 1], n, y);
    else multiply(m, x, y);
    if (request != 2) {
      std::copy_n(y, n, b.begin());
      solver.solve(b.data(), y, 1);
      solves++;
    }
  }
  std::vector<a_int> selected(basis);
  if (info == 0)
    dseupd_c(1, "A", selected.data(), values.data(), v.data(), n, 0, "G", n, "LM", count, tolerance, residual.data(),
             basis, v.data(), n, settings, pointers, work.data(), small.data(), length, &info);
  if (info != 0) throw std::runtime_error("arpack status " + std::to_string(info));
  return values;
}

template <template <class> class Adapter> int run_arpack(int argc, char** argv) {
  if (argc != 4) return 2;
  std::ios::sync_with_stdio(false);
  std::ifstream mass(argv[1]);
  const Matrix<double> k = read_entries<double>(std::cin, read_header(std::cin));
  const Matrix<double> m = read_entries<double>(mass, read_header(mass));
  Adapter<double> solver(k, Options{"cholesky", "default", "default", std::stoi(argv[3]), 1, 1});
  std::vector<double> values;
  int solves = 0;
  const double time = seconds([&] {
    solver.analyze();
    solver.factorize();
    values = lowest(solver, m, std::stoi(argv[2]), solves);
  });
  std::printf("{\"answer_seconds\": %g, \"solves\": %d, \"highest\": %.17g}\n", time, solves,
              *std::max_element(values.begin(), values.end()));
  return 0;
}
