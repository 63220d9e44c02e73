/** Eigenpairs of Hermitian pencils, by block Lanczos with shifts, and inertia counts that show none to be missed. */
package dev.arak.solver.eigen;
