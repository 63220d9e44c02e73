/** Measures cores, devices and disks by running the engines, and fits their models. */
package dev.arak.solver.calibration;
