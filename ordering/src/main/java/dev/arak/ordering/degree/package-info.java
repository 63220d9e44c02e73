/** Approximate minimum degree, for a whole graph or a leaf of a dissection. */
package dev.arak.ordering.degree;
