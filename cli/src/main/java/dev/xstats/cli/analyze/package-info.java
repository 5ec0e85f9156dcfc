/** Reduces what was read to the figures of a report. */
@NullMarked
package dev.xstats.cli.analyze;

import org.jspecify.annotations.NullMarked;
