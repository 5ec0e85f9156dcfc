/** The commands, their options, and everything said on stderr. */
@NullMarked
package dev.xstats.cli.command;

import org.jspecify.annotations.NullMarked;
