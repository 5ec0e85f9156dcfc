/** What the files hold and what the reports say, as plain values. */
@NullMarked
package dev.xstats.cli.model;

import org.jspecify.annotations.NullMarked;
