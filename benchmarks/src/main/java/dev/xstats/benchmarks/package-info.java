/** JMH benchmarks of XStats beside its peers. */
@NullMarked
package dev.xstats.benchmarks;

import org.jspecify.annotations.NullMarked;
