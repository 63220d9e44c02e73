/** Chooses and eliminates a panel's pivots, and delays the columns that have none. */
package dev.arak.kernels.fp64.pivot;
