/** The maximum-product matching of a matrix, and the scaling that comes with it. */
package dev.arak.ordering.matching;
