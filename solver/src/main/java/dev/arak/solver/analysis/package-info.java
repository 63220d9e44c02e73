/** From a matrix to its method, its matching, its order and its engine: all that is settled before a factorization. */
package dev.arak.solver.analysis;
