/** Task graphs, simulated and run by cost on workers and memory nodes. */
package dev.arak.scheduler;
