/** What the kernels and their callers both speak of: layouts, forms, types of numbers and pivots. */
package dev.arak.kernels;
