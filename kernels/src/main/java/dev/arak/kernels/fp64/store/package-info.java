/** Where panels lie, on the heap or in a file, and their form as bytes. */
package dev.arak.kernels.fp64.store;
