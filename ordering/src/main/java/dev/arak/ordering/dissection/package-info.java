/** Divides a graph by separators, piece after piece and in parallel. */
package dev.arak.ordering.dissection;
