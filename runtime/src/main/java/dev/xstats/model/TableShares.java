package dev.xstats.model;

import java.util.List;

/**
 * A table as bridges read it: in each row's {@code period}, the figures since the start with the
 * extremes of the recent past.
 *
 * @param rest what belongs to no open instance; but a gauge's row is that of the whole table
 * @param instances those that are open, oldest first
 */
public record TableShares(List<RowReading> rest, List<InstanceReading> instances) {}
