package dev.xstats.cli.render;

import dev.xstats.cli.analyze.FunctionOrder;

/**
 * How a report on a profile is laid out.
 *
 * @param limit the most rows in a table, or siblings in a tree
 * @param withExtremes whether there are summaries of the minimum and the maximum
 * @param plainMilliseconds whether times stay milliseconds however long they are
 */
public record ProfileStyle(
    FunctionOrder order, int limit, boolean withExtremes, boolean plainMilliseconds) {}
