/** Least squares and null spaces. */
package dev.arak.solver.leastsquares;
