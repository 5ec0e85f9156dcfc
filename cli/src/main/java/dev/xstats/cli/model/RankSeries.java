package dev.xstats.cli.model;

import java.util.SortedMap;

/** One figure of a row on each rank that counted it. */
public record RankSeries(String table, RowSummary row, SortedMap<Integer, Double> byRank) {}
