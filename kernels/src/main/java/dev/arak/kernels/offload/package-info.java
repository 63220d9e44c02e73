/** Updates, factors and solves with panels on an OpenCL device. */
package dev.arak.kernels.offload;
