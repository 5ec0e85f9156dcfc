/** The processors: options, rounds, files and messages. */
@NullMarked
package dev.xstats.processor.javac;

import org.jspecify.annotations.NullMarked;
