package dev.xstats.cli.model;

import dev.xstats.model.TableSpec;

/** A table as a jar declares it. */
public record CatalogTable(TableSpec spec, boolean hasInstances) {}
