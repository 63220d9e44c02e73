/** The engine with dense panels: its factors, its memory and its solves. */
package dev.arak.solver.supernodal;
