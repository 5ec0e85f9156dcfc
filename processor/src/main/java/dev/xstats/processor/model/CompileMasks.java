package dev.xstats.processor.model;

import dev.xstats.config.Mask;

/** The masks that decide which probes are compiled in. */
public record CompileMasks(Mask stats, Mask trace, Mask profile) {}
