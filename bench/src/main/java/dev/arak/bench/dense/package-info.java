/** Dense programs that show the scheduler on other work than a sparse factor. */
package dev.arak.bench.dense;
