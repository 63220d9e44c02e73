/** A factor and the steps that make and use it, as interfaces that hide its precision. */
package dev.arak.kernels.factor;
