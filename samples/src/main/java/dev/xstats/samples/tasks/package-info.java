/** Programs that use the task profiler. */
@NullMarked
package dev.xstats.samples.tasks;

import org.jspecify.annotations.NullMarked;
