/** A write-heavy load on LevelDB, which the tutorial examines. */
@NullMarked
package dev.xstats.casestudy;

import org.jspecify.annotations.NullMarked;
