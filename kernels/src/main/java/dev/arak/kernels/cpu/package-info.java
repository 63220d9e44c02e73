/** Makes or reads a factor with the kernels of its precision. */
package dev.arak.kernels.cpu;
