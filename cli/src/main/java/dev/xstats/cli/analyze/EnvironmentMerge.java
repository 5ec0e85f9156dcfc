package dev.xstats.cli.analyze;

import dev.xstats.cli.model.EnvironmentLine;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.RankReport;
import dev.xstats.cli.model.RankSet;
import dev.xstats.model.Origin;
import dev.xstats.model.SettingValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** Gathers the settings of all ranks, and merges consecutive ranks that agree into one line. */
public final class EnvironmentMerge {
  /** PAMI's word for a setting that does not apply: here, one that a rank did not report. */
  private static final String NOT_REPORTED = "NA";

  private static final int HEAP_BYTES_PER_LINE = 256;

  /** A setting's name and origin, since a program may call a setting of its own "Hostname". */
  private record Key(String label, boolean isPrograms) {}

  /** A rank's values. Ranks mostly have the same keys, so they share the map from key to index. */
  private record Values(Map<Key, Integer> places, List<String> texts) {
    String of(Key key) {
      Integer place = places.get(key);
      return place == null ? NOT_REPORTED : texts.get(place);
    }
  }

  private final ReportRankCheck ranks = new ReportRankCheck();
  private final RowBudget budget =
      RowBudget.forThisHeap(HEAP_BYTES_PER_LINE, "name the reports of fewer ranks");
  private final SortedMap<Integer, Values> byRank = new TreeMap<>();
  private final Map<List<Key>, Map<Key, Integer>> layouts = new HashMap<>();
  private final Map<String, String> texts = new HashMap<>();
  private final Map<Integer, String> hostOfRank = new HashMap<>();

  public void add(RankReport report) {
    ranks.add(report);
    Map<Key, String> settings = settingsOf(report);
    Map<Key, Integer> places =
        layouts.computeIfAbsent(List.copyOf(settings.keySet()), EnvironmentMerge::placesOf);
    List<String> shared = settings.values().stream().map(this::shared).toList();
    byRank.put(report.origin().rank(), new Values(places, shared));
    hostOfRank.put(report.origin().rank(), shared(report.origin().host()));
  }

  private String shared(String text) {
    return texts.computeIfAbsent(text, first -> first);
  }

  private static Map<Key, Integer> placesOf(List<Key> keys) {
    Map<Key, Integer> places = new LinkedHashMap<>();
    keys.forEach(key -> places.put(key, places.size()));
    return places;
  }

  private static Map<Key, String> settingsOf(RankReport report) {
    Origin origin = report.origin();
    Map<Key, String> settings = new LinkedHashMap<>();
    put(settings, "Library", "XStats " + origin.library());
    put(settings, "Hostname", origin.host());
    put(settings, "Job ID", Objects.requireNonNullElse(origin.jobId(), "NOT SET"));
    put(settings, "Number of Tasks", origin.size());
    put(settings, "Number of Nodes", NOT_REPORTED);
    put(settings, "Number of Tasks per Node", NOT_REPORTED);
    put(settings, "Current Directory", origin.directory());
    put(settings, "Command Line", origin.command());
    put(settings, "JVM", origin.jvm());
    put(settings, "Processors", origin.processors());
    put(settings, "Maximum Heap (Bytes)", origin.maxHeapBytes());
    put(settings, "Statistics Mask in Force", report.state().statsMask());
    put(settings, "Trace Mask in Force", report.state().traceMask());
    for (SettingValue setting : report.state().settings()) {
      boolean isPrograms = setting.source() == SettingValue.Source.PROGRAM;
      // Every rank has a different XSTATS_RANK, which would take a starred line for each.
      if (isPrograms || !setting.name().equals("XSTATS_RANK")) {
        settings.put(new Key(setting.name(), isPrograms), setting.shown());
      }
    }
    return settings;
  }

  private static void put(Map<Key, String> settings, String label, Object value) {
    settings.put(new Key(label, false), value.toString());
  }

  /** The lines of each setting, in the order in which the lowest ranks name them. */
  public List<EnvironmentLine> finish(Notices notices) {
    boolean isWhole = ranks.finish(notices).missing().isEmpty();
    Map<Key, IntFunction<String>> settings = new LinkedHashMap<>();
    for (Values values : byRank.values()) {
      for (Key key : values.places().keySet()) {
        settings.computeIfAbsent(
            key, first -> rank -> Objects.requireNonNull(byRank.get(rank)).of(key));
      }
    }
    if (isWhole) {
      Map<String, Integer> tasksOnHost = new HashMap<>();
      hostOfRank.values().forEach(host -> tasksOnHost.merge(host, 1, Integer::sum));
      settings.put(new Key("Number of Nodes", false), rank -> String.valueOf(tasksOnHost.size()));
      settings.put(
          new Key("Number of Tasks per Node", false),
          rank -> String.valueOf(tasksOnHost.get(hostOfRank.get(rank))));
    }
    List<EnvironmentLine> lines = new ArrayList<>();
    settings.forEach((key, valueOf) -> lines.addAll(mergeRanks(key.label(), valueOf)));
    return lines;
  }

  private List<EnvironmentLine> mergeRanks(String label, IntFunction<String> valueOf) {
    String first = valueOf.apply(byRank.firstKey());
    boolean differs = byRank.keySet().stream().anyMatch(rank -> !valueOf.apply(rank).equals(first));
    List<EnvironmentLine> lines = new ArrayList<>();
    for (int rank : byRank.keySet()) {
      String value = valueOf.apply(rank);
      EnvironmentLine last = lines.isEmpty() ? null : lines.get(lines.size() - 1);
      int from = rank;
      if (last != null && last.ranks().last() == rank - 1 && last.value().equals(value)) {
        from = lines.remove(lines.size() - 1).ranks().first();
      } else {
        budget.take();
      }
      lines.add(new EnvironmentLine(label, new RankSet.Run(from, rank), value, differs));
    }
    return lines;
  }
}
