/** The Java agent. It is no API: a JVM calls {@link dev.xstats.agent.Agent}. */
@NullMarked
package dev.xstats.agent;

import org.jspecify.annotations.NullMarked;
