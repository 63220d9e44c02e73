/** Keeps the JVM's signal handlers from native libraries that install their own. */
package dev.arak.kernels.signals;
