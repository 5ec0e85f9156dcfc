package dev.xstats.cli.model;

import dev.xstats.model.TableSpec;
import java.util.Map;

/**
 * A table as a jar declares it.
 *
 * @param summaries by row, the first sentence of its Javadoc, if it has any
 */
public record CatalogTable(TableSpec spec, boolean hasInstances, Map<String, String> summaries) {}
