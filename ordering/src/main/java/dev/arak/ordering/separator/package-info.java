/** The searches for a small vertex separator, and its refinement. */
package dev.arak.ordering.separator;
