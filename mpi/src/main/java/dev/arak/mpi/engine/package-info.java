/** The supernodal engine on several ranks, and the collective calls around it. */
package dev.arak.mpi.engine;
