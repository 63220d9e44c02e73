/** The engine for very sparse factors: column by column, on known pivots for as long as they pass. */
package dev.arak.solver.column;
