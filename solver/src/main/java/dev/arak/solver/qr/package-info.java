/** The engine for rectangular matrices: a multifrontal Householder QR. */
package dev.arak.solver.qr;
