/** Selected entries of the inverse, and of its products with sparse vectors. */
package dev.arak.solver.inverse;
