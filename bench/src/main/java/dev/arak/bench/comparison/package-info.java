/** Times Arak and its peers, and writes the tables of the manual. */
package dev.arak.bench.comparison;
