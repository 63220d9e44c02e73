/** Weighted graphs, an order of their vertices, and the subgraph of a range of it. */
package dev.arak.ordering.graph;
