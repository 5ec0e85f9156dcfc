/** Reads javac's typed trees, and has the class files that it writes woven. */
@NullMarked
package dev.xstats.processor.weave;

import org.jspecify.annotations.NullMarked;
