/** Arak's own daemon threads, or an executor's in their place: a crew for one run, or one job in the background. */
package dev.arak.threads;
