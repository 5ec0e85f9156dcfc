package dev.xstats.cli.analyze;

import dev.xstats.cli.model.Dialect;
import dev.xstats.cli.model.Identity;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.ThreadId;
import dev.xstats.cli.model.TraceEvent;
import dev.xstats.cli.model.TraceListener;
import dev.xstats.cli.model.TraceSection;
import dev.xstats.cli.model.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sums trace events by source line. Its memory grows with the report's rows, not with events. */
public final class TraceSummary implements TraceListener {
  private final TraceQuery query;
  private final RowBudget budget;
  private final InternalRegions regions;
  private final TraceRankCheck jobs;
  private final GasnetThreads gasnetThreads;
  private final Map<Traffic, SectionTally> traffic = new EnumMap<>(Traffic.class);
  private final Map<RowId, SectionTally> rows = new HashMap<>();

  /** By rank and row, the table that the file has given for it. */
  private final Map<Integer, Map<String, String>> tablesOfRows = new HashMap<>();

  /**
   * The table is empty where a trace does not say; a time and a number are then still kept apart.
   */
  private record RowId(String name, String table, boolean isTime) {
    boolean isNamedBy(String given) {
      return given.equals(name) || ("." + table + "." + name).endsWith("." + given);
    }
  }

  private final Set<String> introducedRows = new HashSet<>();
  private boolean hasRowEvents;
  private boolean hasTraffic;

  public TraceSummary(TraceQuery query, RowBudget budget) {
    this.query = query;
    this.budget = budget;
    this.regions = new InternalRegions(budget);
    this.jobs = new TraceRankCheck(budget);
    this.gasnetThreads = new GasnetThreads(budget, query.byThread());
    for (Traffic report : query.traffic()) {
      traffic.put(report, new SectionTally(report.unit(), budget));
    }
  }

  @Override
  public void beginFile(String name) {
    regions.leaveAll();
    tablesOfRows.clear();
    jobs.beginFile(name);
  }

  @Override
  public void rankStarted(Dialect dialect, int rank) {
    if (dialect == Dialect.XSTATS) {
      jobs.rankStarted(rank);
    }
  }

  @Override
  public void endFile(int rank, long piece) {
    jobs.endFile(rank, piece);
  }

  @Override
  public void rowOf(int rank, String row, String table) {
    if (tablesOfRows.computeIfAbsent(rank, key -> new HashMap<>()).put(row, table) == null
        && introducedRows.add(row)) {
      budget.take();
    }
  }

  @Override
  public void identity(Identity identity) {
    jobs.add(identity);
    if (identity.dialect() == Dialect.GASNET) {
      gasnetThreads.add(identity);
    }
  }

  @Override
  public void region(Dialect dialect, ThreadId thread, boolean entered) {
    if (!query.internal()) {
      regions.mark(dialect, thread, entered);
    }
  }

  @Override
  public void event(TraceEvent event) {
    if (!query.internal() && (event.position().isInternal() || regions.hides(event.thread()))) {
      return;
    }
    addTraffic(event);
    if (event.shape() != TraceEvent.Shape.TEXT) {
      hasRowEvents = true;
      if (query.allRows() || !query.namedRows().isEmpty()) {
        addRow(event);
      }
    }
  }

  /** The tables of all events so far, in printing order. */
  public List<TraceSection> sections(Notices notices) {
    jobs.report(notices);
    gasnetThreads.report(notices);
    List<TraceSection> tables = new ArrayList<>();
    traffic.forEach(
        (kind, tally) -> tables.add(tally.toSection(kind.name(), query, gasnetThreads)));
    for (String name : query.namedRows()) {
      if (rows.keySet().stream().noneMatch(row -> row.isNamedBy(name))) {
        rows.put(new RowId(name, "", false), new SectionTally(Unit.NUMBER, budget));
      }
    }
    Map<String, Set<String>> tablesByName = new HashMap<>();
    rows.keySet()
        .forEach(
            row -> tablesByName.computeIfAbsent(row.name, key -> new HashSet<>()).add(row.table));
    rows.entrySet().stream()
        .sorted(
            Map.Entry.comparingByKey(
                Comparator.comparing(RowId::name)
                    .thenComparing(RowId::table)
                    .thenComparing(RowId::isTime)))
        .forEach(
            row -> {
              RowId id = row.getKey();
              boolean isShared =
                  !id.table.isEmpty() && tablesByName.getOrDefault(id.name, Set.of()).size() > 1;
              tables.add(
                  row.getValue()
                      .toSection(
                          isShared ? id.table + "." + id.name : id.name, query, gasnetThreads));
            });
    return tables;
  }

  /** Whether every row was asked for, and there is none. */
  public boolean lacksRows() {
    return query.allRows() && query.namedRows().isEmpty() && rows.isEmpty();
  }

  /** Whether there are rows, but none that GASNet's reports show, and none was asked for. */
  public boolean hidesAllRows() {
    return hasRowEvents && !hasTraffic && !query.allRows() && query.namedRows().isEmpty();
  }

  private void addTraffic(TraceEvent event) {
    Traffic report = Traffic.of(event);
    hasTraffic |= report != null;
    SectionTally section = report == null ? null : traffic.get(report);
    if (report == null || section == null) {
      return;
    }
    String type = report.typeOf(event.name());
    if (type == null || query.hiddenTypes().contains(type)) {
      return;
    }
    boolean barrier = report == Traffic.BARRIER;
    RowTally row =
        section.row(
            new RowKey(event.position(), type, barrier ? TraceEvent.NO_PEER : peerOf(event)));
    if (barrier && event.dialect() == Dialect.GASNET) {
      row.addForWholeRank(event.thread().rank(), event.value(), budget);
    } else {
      add(row, event);
    }
  }

  private void addRow(TraceEvent event) {
    String type = String.valueOf(event.letter());
    if (query.hiddenTypes().contains(type)) {
      return;
    }
    boolean time = event.shape() == TraceEvent.Shape.TIME;
    String table =
        tablesOfRows.getOrDefault(event.thread().rank(), Map.of()).getOrDefault(event.name(), "");
    RowId id = new RowId(event.name(), table, time);
    SectionTally section = rows.get(id);
    if (section == null) {
      if (!query.allRows()
          && query.namedRows().stream()
              .noneMatch(name -> name.endsWith(id.name) && id.isNamedBy(name))) {
        return;
      }
      section = new SectionTally(time ? Unit.MICROSECONDS : Unit.NUMBER, budget);
      rows.put(id, section);
    }
    add(section.row(new RowKey(event.position(), type, peerOf(event))), event);
  }

  private long peerOf(TraceEvent event) {
    return query.byPeer() ? event.peer() : TraceEvent.NO_PEER;
  }

  private void add(RowTally row, TraceEvent event) {
    if (query.byThread()) {
      row.addForThread(event.thread(), event.value(), budget);
    } else {
      row.add(event.value());
    }
  }
}
