/** The JMH benchmarks of the kernels. */
package dev.arak.bench;
