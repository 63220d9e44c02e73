/** {@linkplain dev.arak.testmatrices.ModelProblem Model problems} of any size, for tests and benchmarks. */
@NullMarked
package dev.arak.testmatrices;

import org.jspecify.annotations.NullMarked;
