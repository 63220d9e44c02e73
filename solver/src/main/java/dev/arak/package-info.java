/**
 * Solves sparse linear systems A·x = b by direct factorization.
 *
 * <pre>{@code
 * Analysis analysis = Arak.analyze(a);                 // once for a pattern
 * try (Factorization f = analysis.factorize(a)) {      // as often as the values change
 *     double[] x = f.solve(b);                         // from as many threads as you like
 * }
 * }</pre>
 *
 * <p>Indices count from 0. Arguments that do not fit are refused with an {@link java.lang.IllegalArgumentException};
 * a system that cannot be solved ends in a {@link dev.arak.SolverException}. If the calling thread is interrupted, any
 * operation stops its threads, throws a {@link java.util.concurrent.CancellationException}, and leaves the interrupt
 * flag set. Warnings go to the {@link java.lang.System.Logger} named {@code dev.arak}.
 */
package dev.arak;
