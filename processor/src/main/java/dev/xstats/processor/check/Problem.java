package dev.xstats.processor.check;

import dev.xstats.processor.model.Site;

/** One mistake: where it is, and a message that says how to fix it. */
public record Problem(Site site, String message) {}
