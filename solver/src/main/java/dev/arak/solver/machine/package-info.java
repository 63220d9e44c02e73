/** The cost models in force on this machine, and loops on as many threads as pay. */
package dev.arak.solver.machine;
