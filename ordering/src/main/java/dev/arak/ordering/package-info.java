/** A graph, and the two fill-reducing orderings of it. */
package dev.arak.ordering;
