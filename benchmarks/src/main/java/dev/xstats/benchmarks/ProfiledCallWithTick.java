package dev.xstats.benchmarks;

import org.openjdk.jmh.annotations.Fork;

/** The calls of {@link ProfiledCall} with {@code XSTATS_PROFILETICK}. */
@Fork(jvmArgsPrepend = ProfileCheck.TICK)
public class ProfiledCallWithTick extends ProfiledCall {}
