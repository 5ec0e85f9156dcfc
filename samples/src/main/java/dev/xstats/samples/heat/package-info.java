/** A parallel program on the message-passing layer. */
@NullMarked
package dev.xstats.samples.heat;

import org.jspecify.annotations.NullMarked;
