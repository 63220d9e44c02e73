/** From values to a factor that can be trusted, and from that to answers that can. */
package dev.arak.solver.driver;
