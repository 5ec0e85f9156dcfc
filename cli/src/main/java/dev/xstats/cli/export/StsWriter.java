package dev.xstats.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.ProjectionsFormat;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.TimelineThread;
import dev.xstats.host.ThisProcess;
import dev.xstats.text.Escapes;
import java.io.IOException;
import java.io.Writer;
import java.math.BigInteger;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Numbers the names of a Projections set as they are used, and then declares them. */
final class StsWriter {
  /** The longest name. Even escaped, it fits in a line that can be read back. */
  private static final int MAX_TEXT_CHARS = 100_000;

  private record EntryName(String chare, String method) {
    /**
     * Splits {@code Chare::entry(int)} and {@code void a.B.method(int)} as the viewer joins them.
     */
    static EntryName of(SpanName span) {
      String text = span.text();
      int open = text.indexOf('(');
      String head = open < 0 ? text : text.substring(0, open);
      int colons = head.indexOf("::");
      if (colons > 0) {
        return new EntryName(head.substring(0, colons), text.substring(colons + 2));
      }
      int dot = open < 0 ? -1 : head.lastIndexOf('.');
      return dot > 0
          ? new EntryName(
              head.substring(head.lastIndexOf(' ', dot) + 1, dot), text.substring(dot + 1))
          : new EntryName(span.kind().word(), text);
    }
  }

  private final HeapBudget budget;
  private final Map<SpanName, Integer> entries = new LinkedHashMap<>();
  private final Map<SpanName, Integer> events = new LinkedHashMap<>();
  private final Map<String, Integer> statistics = new LinkedHashMap<>();

  StsWriter(HeapBudget budget) {
    this.budget = budget;
  }

  /** Text as the viewer can take it: printable ASCII. */
  static String ascii(String text) {
    StringBuilder plain = new StringBuilder();
    for (char c : shortened(text).toCharArray()) {
      plain.append(c >= ' ' && c <= '~' ? String.valueOf(c) : Escapes.escape(c));
    }
    return plain.toString();
  }

  int entry(SpanName name) {
    return number(entries, name, name.text());
  }

  int event(SpanName name) {
    return number(events, name, name.text());
  }

  boolean hasEvent(SpanName name) {
    return events.containsKey(name);
  }

  int events() {
    return events.size();
  }

  int statistic(String name) {
    return number(statistics, name, name);
  }

  /** Writes the {@code .sts} file. The threads are in the order of their processor numbers. */
  void write(Writer out, List<TimelineThread> threads, long start) throws IOException {
    Map<String, Integer> chares = new LinkedHashMap<>();
    entries.keySet().forEach(name -> chares.putIfAbsent(EntryName.of(name).chare(), chares.size()));
    out.write("PROJECTIONS_ID \nVERSION 11.0\nTOTAL_PHASES 1\nMACHINE \"jvm\"\n");
    line(out, "PROCESSORS", threads.size());
    // The viewer's nodes are all of one size, so a rank with more threads than that is several.
    int nodeSize =
        threads.stream()
            .collect(Collectors.groupingBy(TimelineThread::rank, Collectors.counting()))
            .values()
            .stream()
            .map(BigInteger::valueOf)
            .reduce(BigInteger::gcd)
            .orElseThrow()
            .intValue();
    if (nodeSize > 1) {
      line(out, "SMPMODE", nodeSize, threads.size() / nodeSize);
    }
    line(out, "XSTATS_VERSION", ThisProcess.LIBRARY_VERSION);
    line(out, "TIMESTAMP", Instant.ofEpochSecond(0, start));
    line(out, "TOTAL_CHARES", chares.size());
    line(out, "TOTAL_EPS", entries.size());
    out.write("TOTAL_MSGS 1\nTOTAL_PSEUDOS 0\n");
    line(out, "TOTAL_EVENTS", events.size());
    for (Map.Entry<String, Integer> chare : chares.entrySet()) {
      line(out, "CHARE", chare.getValue(), quoted(chare.getKey()), -1);
    }
    for (Map.Entry<SpanName, Integer> entry : entries.entrySet()) {
      EntryName name = EntryName.of(entry.getKey());
      int chare = chares.getOrDefault(name.chare(), 0);
      line(out, "ENTRY CHARE", entry.getValue(), quoted(name.method()), chare, 0);
      exactName(out, ProjectionsFormat.ENTRY_KEYWORD, entry);
    }
    line(out, "MESSAGE", 0, 0);
    for (Map.Entry<SpanName, Integer> event : events.entrySet()) {
      line(out, "EVENT", event.getValue(), ascii(event.getKey().text()));
      exactName(out, ProjectionsFormat.EVENT_KEYWORD, event);
    }
    line(out, "TOTAL_STATS", statistics.size());
    for (Map.Entry<String, Integer> statistic : statistics.entrySet()) {
      line(out, "STAT", statistic.getValue(), ascii(statistic.getKey()));
    }
    for (int pe = 0; pe < threads.size(); pe++) {
      TimelineThread thread = threads.get(pe);
      String name = encoded(thread.name());
      line(out, ProjectionsFormat.THREAD_KEYWORD, pe, thread.rank(), thread.id(), name);
    }
    line(out, "END");
  }

  private <T> int number(Map<T, Integer> numbers, T name, String text) {
    Integer number = numbers.get(name);
    if (number == null) {
      budget.take(HeapBudget.entryWith(text));
      number = numbers.size();
      numbers.put(name, number);
    }
    return number;
  }

  private static void exactName(Writer out, String keyword, Map.Entry<SpanName, Integer> numbered)
      throws IOException {
    SpanName name = numbered.getKey();
    line(out, keyword, numbered.getValue(), name.kind().word(), encoded(name.text()));
  }

  private static void line(Writer out, String keyword, Object... fields) throws IOException {
    out.write(keyword);
    for (Object field : fields) {
      out.write(" " + field);
    }
    out.write('\n');
  }

  /**
   * Quotes a name. There is no escape for a quote, and the viewer searches on for a missing
   * parenthesis.
   */
  private static String quoted(String name) {
    String text = ascii(name).replace('"', '\'').strip();
    return '"' + text + (text.contains("(") && !text.contains(")") ? ")" : "") + '"';
  }

  private static String encoded(String name) {
    return URLEncoder.encode(shortened(name), UTF_8);
  }

  private static String shortened(String text) {
    return text.substring(0, Math.min(text.length(), MAX_TEXT_CHARS));
  }
}
