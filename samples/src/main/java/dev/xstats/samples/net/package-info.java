/** A small one-sided message-passing layer, instrumented as its authors would. */
@NullMarked
package dev.xstats.samples.net;

import org.jspecify.annotations.NullMarked;
