/** The one place that admits large allocations, against the heap and the caller's limit. */
package dev.arak.solver.memory;
