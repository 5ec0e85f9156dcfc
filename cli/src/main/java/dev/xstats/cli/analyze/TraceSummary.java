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
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Sums trace events by source line. Its memory grows with the report's rows, not with events. */
public final class TraceSummary implements TraceListener {
  private final TraceQuery query;
  private final RowBudget budget;
  private final InternalRegions regions;
  private final TraceRankCheck jobs;
  private final GasnetThreads gasnetThreads;
  private final Map<Traffic, SectionTally> traffic = new EnumMap<>(Traffic.class);
  // Two tables may give one name to a time and to a number, which must not be added up.
  private final Map<String, SectionTally> numberRows = new HashMap<>();
  private final Map<String, SectionTally> timeRows = new HashMap<>();
  private boolean hasRowEvents;
  private boolean hasTraffic;

  public TraceSummary(TraceQuery query, RowBudget budget) {
    this.query = query;
    this.budget = budget;
    this.regions = new InternalRegions(budget);
    this.jobs = new TraceRankCheck(budget);
    this.gasnetThreads = new GasnetThreads(budget, query.byThread());
    for (Traffic report : query.traffic()) {
      traffic.put(report, new SectionTally(report.name(), report.unit(), budget));
    }
  }

  @Override
  public void beginFile(String name) {
    regions.leaveAll();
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
      if (query.allRows() || query.namedRows().contains(event.name())) {
        addRow(event);
      }
    }
  }

  /** The tables of all events so far, in printing order. */
  public List<TraceSection> sections(Notices notices) {
    jobs.report(notices);
    gasnetThreads.report(notices);
    List<SectionTally> tables = new ArrayList<>(traffic.values());
    Set<String> names = new TreeSet<>(query.namedRows());
    names.addAll(numberRows.keySet());
    names.addAll(timeRows.keySet());
    for (String name : names) {
      SectionTally numbers = numberRows.get(name);
      SectionTally times = timeRows.get(name);
      if (numbers != null || times == null) {
        tables.add(numbers != null ? numbers : new SectionTally(name, Unit.NUMBER, budget));
      }
      if (times != null) {
        tables.add(times);
      }
    }

    return tables.stream().map(table -> table.toSection(query, gasnetThreads)).toList();
  }

  /** Whether every row was asked for, and there is none. */
  public boolean lacksRows() {
    return query.allRows()
        && query.namedRows().isEmpty()
        && numberRows.isEmpty()
        && timeRows.isEmpty();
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
    SectionTally section =
        (time ? timeRows : numberRows)
            .computeIfAbsent(
                event.name(),
                name -> new SectionTally(name, time ? Unit.MICROSECONDS : Unit.NUMBER, budget));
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
