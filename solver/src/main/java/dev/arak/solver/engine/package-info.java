/** What every engine takes and gives. */
package dev.arak.solver.engine;
