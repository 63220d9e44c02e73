/** Numbers as bytes in files and messages, and room for them in banks of memory. */
package dev.arak.kernels.bytes;
