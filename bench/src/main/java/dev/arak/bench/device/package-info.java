/** Measures and simulates the path through an OpenCL device. */
package dev.arak.bench.device;
