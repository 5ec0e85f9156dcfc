package dev.xstats.cli.analyze;

import java.util.List;
import java.util.Set;

/**
 * What a trace report is to show.
 *
 * @param allRows whether every row gets a table; otherwise those in {@code namedRows} do
 */
public record TraceQuery(
    Set<Traffic> traffic,
    boolean allRows,
    Set<String> namedRows,
    Set<String> hiddenTypes,
    List<SortKey> sort,
    boolean byThread,
    boolean byPeer,
    boolean internal) {}
