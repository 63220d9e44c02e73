/** Which OpenCL devices take part, and what is believed about them. */
package dev.arak.solver.devices;
