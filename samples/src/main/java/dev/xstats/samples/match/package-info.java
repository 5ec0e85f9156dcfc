/** Matches messages to receives as MPI does, with the ten statistics of MPICH over PAMI. */
@NullMarked
package dev.xstats.samples.match;

import org.jspecify.annotations.NullMarked;
