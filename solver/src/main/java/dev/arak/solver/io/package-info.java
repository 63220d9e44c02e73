/** The files of analyses and factors, for any engine. */
package dev.arak.solver.io;
