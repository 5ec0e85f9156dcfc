/** A key-value store whose rows are on its methods. It has no enum and calls no XStats class. */
@NullMarked
package dev.xstats.samples.store;

import org.jspecify.annotations.NullMarked;
