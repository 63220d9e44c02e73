/** The supernodal factorization as a graph of priced tasks. */
package dev.arak.solver.supernodal.plan;
