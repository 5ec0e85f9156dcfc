/** jcstress tests of the storage protocol. */
@NullMarked
package dev.xstats.stress;

import org.jspecify.annotations.NullMarked;
