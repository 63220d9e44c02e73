/** The dense work of a multifrontal Householder QR, in double precision. */
package dev.arak.kernels.qr;
