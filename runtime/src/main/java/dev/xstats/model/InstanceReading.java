package dev.xstats.model;

import java.util.List;
import java.util.SortedMap;

/**
 * An open instance of a table at one moment. No two have the same name and tags.
 *
 * @param id tells it from an earlier instance with that name and those tags
 * @param rows its share of each of the table's rows
 */
public record InstanceReading(
    long id, String name, SortedMap<String, String> tags, List<RowReading> rows) {}
