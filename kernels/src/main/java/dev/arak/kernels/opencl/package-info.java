/** OpenCL's devices, programs, buffers and queues. */
package dev.arak.kernels.opencl;
