/** The steps that make a panel final: its assembly, its updates and the trial of its pivots. */
package dev.arak.kernels.fp64.build;
