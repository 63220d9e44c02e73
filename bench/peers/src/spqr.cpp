// SuiteSparseQR on a real least-squares problem, with a right-hand side of ones. It runs as: spqr < MATRIX.mtx
#include <SuiteSparseQR.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "timer.hpp"

int main() {
  cholmod_common common;
  cholmod_l_start(&common);
  cholmod_sparse* a = cholmod_l_read_sparse(stdin, &common);
  if (a == nullptr) return 1;
  cholmod_dense* b = cholmod_l_ones(a->nrow, 1, CHOLMOD_REAL, &common);
  double best = INFINITY;
  for (const int ordering : {SPQR_ORDERING_DEFAULT, SPQR_ORDERING_AMD, SPQR_ORDERING_METIS}) {
    cholmod_dense* x = nullptr;
    best = std::min(best, seconds([&] { x = SuiteSparseQR<double>(ordering, SPQR_DEFAULT_TOL, a, b, &common); }));
    if (x == nullptr) return 1;
    cholmod_l_free_dense(&x, &common);
  }
  std::printf("{\"solver\": \"spqr\", \"answer_seconds\": %g}\n", best);
}
