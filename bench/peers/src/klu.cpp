// KLU: column LU on one thread, whatever the requested method. Each factorization after the first reuses its pivots.
#include <suitesparse/klu.h>

#include "harness.hpp"

template <class T> class Klu : public Solver<T> {
 public:
  Klu(const Matrix<T>& a, const Options&)
      : n(a.n), start(a.start.begin(), a.start.end()), row(a.row.begin(), a.row.end()), entries(a.value),
        value(reinterpret_cast<double*>(entries.data())) {
    klu_defaults(&common);
  }

  ~Klu() override {
    (is_complex<T> ? klu_z_free_numeric : klu_free_numeric)(&numeric, &common);
    klu_free_symbolic(&symbolic, &common);
  }

  void analyze() override {
    symbolic = klu_analyze(n, start.data(), row.data(), &common);
    check();
  }

  void factorize() override {
    if (numeric) {
      (is_complex<T> ? klu_z_refactor : klu_refactor)(start.data(), row.data(), value, symbolic, numeric, &common);
    } else {
      numeric = (is_complex<T> ? klu_z_factor : klu_factor)(start.data(), row.data(), value, symbolic, &common);
    }
    check();
  }

  void solve(T*, T* x, int nrhs) override {
    (is_complex<T> ? klu_z_solve : klu_solve)(symbolic, numeric, n, nrhs, reinterpret_cast<double*>(x), &common);
    check();
  }

  void describe(Report& report) override {
    (is_complex<T> ? klu_z_flops : klu_flops)(symbolic, numeric, &common);
    report.text("version", dotted({KLU_MAIN_VERSION, KLU_SUB_VERSION, KLU_SUBSUB_VERSION}));
    report.text("method", "lu");
    report.text("ordering", "amd");
    report.number("factor_nonzeros", double(numeric->lnz) + numeric->unz + numeric->nzoff - n);
    report.number("flops", common.flops);
  }

 private:
  const int n;
  std::vector<int> start, row;
  std::vector<T> entries;
  double* value;
  klu_common common;
  klu_symbolic* symbolic = nullptr;
  klu_numeric* numeric = nullptr;

  void check() const {
    if (common.status == KLU_SINGULAR) throw std::runtime_error("singular");
    if (common.status < 0) throw std::runtime_error("klu status " + std::to_string(common.status));
  }
};

int main(int argc, char** argv) { return run<Klu>("klu", argc, argv); }
