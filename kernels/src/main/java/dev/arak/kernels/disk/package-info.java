/** The files behind a factor that does not fit the heap. */
package dev.arak.kernels.disk;
