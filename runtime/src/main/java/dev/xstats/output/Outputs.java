package dev.xstats.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.config.Job;
import dev.xstats.config.Rotation;
import dev.xstats.event.AttachedSink;
import dev.xstats.host.Warnings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statistics and trace destinations of a run. One that fails gives one warning; its reports go
 * to stderr, and its trace events are counted as dropped.
 */
public final class Outputs {
  private final Job job;
  private final Rotation rotation;

  @GuardedBy("this")
  private final Destinations destinations;

  @GuardedBy("this")
  private final Map<String, StallGuard> guards = new HashMap<>();

  @GuardedBy("this")
  private final Set<Destination> stats = new LinkedHashSet<>();

  @GuardedBy("this")
  private final Map<Destination, ReplacingFormat> replaced = new LinkedHashMap<>();

  @GuardedBy("this")
  private final Map<Destination, AttachedSink> traces = new LinkedHashMap<>();

  /** The files with a line for each period. */
  @GuardedBy("this")
  private final Set<Destination> lines = new LinkedHashSet<>();

  @GuardedBy("this")
  private @Nullable Function<Boolean, String> nextLine;

  @GuardedBy("this")
  private final Map<Destination, String> unwrittenBanners = new LinkedHashMap<>();

  /** The labels of the destinations that have had their warning. Sinks add to it too. */
  private final Set<String> warnedOf = ConcurrentHashMap.newKeySet();

  @GuardedBy("this")
  private boolean ended;

  /** Makes outputs with nothing open. */
  public Outputs(Job job) {
    this(job, Rotation.NONE);
  }

  /** Makes outputs with nothing open, whose growing files are rotated. */
  public Outputs(Job job, Rotation rotation) {
    this.rotation = rotation;
    this.job = job;
    this.destinations = new Destinations(job);
  }

  /** Opens the trace's destinations, and returns their sinks, which begin with the banner. */
  public synchronized List<AttachedSink> openTraces(
      List<String> names, LineShapes shapes, String banner) {
    for (String name : names) {
      ReplacingFormat format = ReplacingFormat.pickedBy(name);
      traces.computeIfAbsent(
          format != null
              ? new FailedDestination(name, new IOException("a trace is text, not " + format.title))
              : open(name, appendingAfter(banner)),
          to ->
              new AttachedSink(
                  new TextSink(to, banner, new TraceText(shapes, job), this::warnOfTrace)));
    }
    return List.copyOf(traces.values());
  }

  /**
   * Opens the statistics' destinations, after the trace's. It writes no text, but a file in another
   * format is taken by writing {@code first} to it.
   */
  public synchronized void openStats(List<String> names, String banner, Report first) {
    for (String name : names) {
      ReplacingFormat format = ReplacingFormat.pickedBy(name);
      if (format != null) {
        replaced.put(open(name, replacing(format, first, false)), format);
      } else if (namesLines(name)) {
        Destination destination =
            open(name, path -> FileDestination.appending(path, rotation, piece -> ""));
        lines.add(destination);
      } else {
        Destination destination = open(name, appendingAfter(banner));
        if (stats.add(destination) && !traces.containsKey(destination)) {
          unwrittenBanners.put(destination, banner);
        }
      }
    }
  }

  /** Whether a file's name asks for a line of JSON for each period. */
  public static boolean namesLines(String name) {
    return FileNames.picks(name, ".jsonl");
  }

  /** Says what ends a period and gives its line; its argument is whether no other will follow. */
  public synchronized void takeLinesFrom(Function<Boolean, String> periods) {
    nextLine = periods;
  }

  private Destinations.Opener appendingAfter(String banner) {
    return path ->
        FileDestination.appending(
            path, rotation, piece -> banner + job.rank() + "> " + Banner.PIECE + piece + "\n");
  }

  /** Returns whether every file got the line. */
  private synchronized boolean writeLine() {
    boolean written = true;
    if (nextLine != null) {
      String line = nextLine.apply(ended);
      for (Destination destination : lines) {
        written &= write(destination, line);
      }
    }
    return written;
  }

  private static Destinations.Opener replacing(
      ReplacingFormat format, Report first, boolean isFinal) {
    return path ->
        FileDestination.replacing(
            path, format.text(first, path.toString(), isFinal).getBytes(UTF_8));
  }

  private synchronized Destination open(String name, Destinations.Opener opener) {
    try {
      return destinations.open(name, opener);
    } catch (IOException | RuntimeException e) {
      return new FailedDestination(name, e);
    }
  }

  /** Writes the banners of the statistics, once. */
  public synchronized void writeBanners() {
    for (Destination destination : List.copyOf(unwrittenBanners.keySet())) {
      write(destination, unwrittenBanners.getOrDefault(destination, ""));
      unwrittenBanners.remove(destination);
    }
    Stream.concat(replaced.keySet().stream(), lines.stream())
        .filter(FailedDestination.class::isInstance)
        .forEach(to -> write(to, ""));
  }

  /** Writes to the trace. */
  public synchronized void writeToTrace(String text) {
    traces.keySet().forEach(to -> write(to, text));
  }

  /** Writes to the text statistics and the trace, once to a destination that is both. */
  public synchronized void writeText(String text) {
    writeText(text, false);
  }

  private synchronized void writeText(String text, boolean missedElsewhere) {
    writeBanners();
    Set<Destination> all = new LinkedHashSet<>(stats);
    all.addAll(traces.keySet());
    boolean hasOnlyTraces = stats.isEmpty() && replaced.isEmpty() && lines.isEmpty();
    boolean missed = missedElsewhere;
    for (Destination destination : all) {
      missed |= !write(destination, text) && (hasOnlyTraces || stats.contains(destination));
    }
    if (missed && !all.contains(Console.STDERR)) {
      writeToStderr(text);
    }
  }

  /** Appends to the text files, and replaces all others. */
  public synchronized void writeReport(Report report) {
    boolean missed = !writeLine();
    for (Map.Entry<Destination, ReplacingFormat> file : replaced.entrySet()) {
      missed |= !write(file.getKey(), file.getValue().text(report, file.getKey().label(), ended));
    }
    if (missed || !stats.isEmpty() || !traces.isEmpty()) {
      writeText(report.asText(), missed);
    }
  }

  /** Writes the last report, and closes every file that is not blocked. */
  public synchronized void end(Report last) {
    ended = true;
    try {
      writeReport(last);
    } finally {
      close();
    }
  }

  /** Closes every file that is not blocked, so that another writer can have it. */
  public synchronized void close() {
    destinations.held().forEach(this::close);
  }

  /** Replaces a file with one report; a text file that is being kept gets it appended instead. */
  public synchronized void writeOnce(Path path, Report report) {
    String name = path.toString();
    ReplacingFormat format = ReplacingFormat.pickedBy(name);
    boolean written = false;
    try {
      Destination kept = destinations.find(name);
      if (kept != null) {
        written =
            lines.contains(kept) ? writeLine() : write(kept, textFor(kept, format, report, ended));
      } else {
        Destination file =
            destinations.openOnce(
                name,
                format != null ? replacing(format, report, true) : FileDestination::appending);
        try {
          boolean openingWroteIt = format != null && file instanceof FileDestination;
          written = openingWroteIt || write(file, textFor(file, format, report, true));
        } finally {
          close(file);
        }
      }
    } catch (IOException | RuntimeException e) {
      warn(new FailedDestination(name, e), e);
    }
    if (!written) {
      writeToStderr(report.asText());
    }
  }

  private static String textFor(
      Destination file, @Nullable ReplacingFormat format, Report report, boolean isFinal) {
    if (namesLines(file.label())) {
      return JsonReport.onOneLine(report.asJson(isFinal));
    }
    return format == null ? report.asText() : format.text(report, file.label(), isFinal);
  }

  /** Writes to stderr. */
  public synchronized void writeToStderr(String text) {
    if (!text.isEmpty()) {
      write(Console.STDERR, text);
    }
  }

  private synchronized boolean write(Destination destination, String text) {
    if (hasStuckSink(destination)) {
      return false;
    }
    try {
      destination.pieceToWrite();
      guardOf(destination).write(text.getBytes(UTF_8));
      return true;
    } catch (IOException | RuntimeException e) {
      warn(destination, e);
      return false;
    }
  }

  private synchronized StallGuard guardOf(Destination destination) {
    guards.values().removeIf(guard -> !guard.isStalled());
    return guards.computeIfAbsent(destination.label(), label -> new StallGuard(destination));
  }

  private synchronized boolean hasStuckSink(Destination destination) {
    AttachedSink attached = traces.get(destination);
    return attached != null && attached.isStuck();
  }

  private synchronized void close(Destination destination) {
    try {
      if (!hasStuckSink(destination) && !guardOf(destination).isStalled()) {
        destination.close();
      }
    } catch (IOException | RuntimeException e) {
      warn(destination, e);
    }
  }

  private void warn(Destination destination, Exception cause) {
    warn(destination, cause, "its reports go to stderr");
  }

  private void warnOfTrace(Destination destination, Exception cause) {
    warn(destination, cause, "its trace events are dropped, and counted");
  }

  private void warn(Destination destination, Exception cause, String effect) {
    // The text comes first: if the heap is too full for it, the next failure gives the warning.
    String warning = "cannot write " + destination.label() + " (" + cause + "); " + effect;
    if (warnedOf.add(destination.label())) {
      Warnings.warn(warning);
    }
  }
}
