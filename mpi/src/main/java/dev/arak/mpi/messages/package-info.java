/** Messages between ranks, in rounds that fail together, on any transport. */
package dev.arak.mpi.messages;
