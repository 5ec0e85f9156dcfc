package dev.xstats.output;

import dev.xstats.config.Job;
import dev.xstats.event.Outlet;
import dev.xstats.format.LineShapes;
import dev.xstats.format.TraceText;
import dev.xstats.host.Warnings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * The statistics and trace destinations of a run. One that fails gives one warning; its reports go
 * to stderr, and its trace events are counted as dropped.
 */
public final class Outputs {
  private final Job job;
  private final Destinations opener;
  private final Courier courier = new Courier();
  private final Set<Destination> stats = new LinkedHashSet<>();
  private final Map<Destination, Outlet> traces = new LinkedHashMap<>();
  private final Map<Destination, String> unwrittenBanners = new LinkedHashMap<>();
  private final Set<String> warnedOf = ConcurrentHashMap.newKeySet();

  /** Makes outputs with nothing open. Callers of the other methods take turns. */
  public Outputs(Job job) {
    this.job = job;
    this.opener = new Destinations(job);
  }

  /** Opens the trace's destinations, and returns their sinks, which begin with the banner. */
  public List<Outlet> openTraces(List<String> names, LineShapes shapes, Supplier<String> banner) {
    for (String name : names) {
      traces.computeIfAbsent(
          open(name),
          to ->
              new Outlet(
                  new TextSink(to, banner.get(), new TraceText(shapes, job), this::warnOfTrace)));
    }
    return List.copyOf(traces.values());
  }

  /** Opens the statistics' destinations, after the trace's. It writes nothing. */
  public void openStats(List<String> names, Supplier<String> banner) {
    for (String name : names) {
      Destination destination = open(name);
      if (stats.add(destination) && !traces.containsKey(destination)) {
        unwrittenBanners.put(destination, banner.get());
      }
    }
  }

  private Destination open(String name) {
    try {
      return opener.open(name);
    } catch (IOException e) {
      return new Unopened(name, e);
    }
  }

  /** Writes the banners of the statistics, once. */
  public void writeBanners() {
    Map<Destination, String> banners = new LinkedHashMap<>(unwrittenBanners);
    unwrittenBanners.clear();
    banners.forEach(this::write);
  }

  /** Writes to the trace. */
  public void writeToTrace(String text) {
    traces.keySet().forEach(to -> write(to, text));
  }

  /** Writes to the statistics and the trace, once to a destination that is both. */
  public void writeReport(String text) {
    writeBanners();
    Set<Destination> all = new LinkedHashSet<>(stats);
    all.addAll(traces.keySet());
    boolean missed = false;
    for (Destination destination : all) {
      missed |= !write(destination, text) && (stats.isEmpty() || stats.contains(destination));
    }
    if (missed && !all.contains(Console.STDERR)) {
      writeToStderr(text);
    }
  }

  /** Replaces a file with one report; a file that is being kept gets it appended instead. */
  public void writeOnce(Path path, String text) {
    String name = path.toString();
    try {
      Destination kept = opener.find(name);
      Destination destination = kept != null ? kept : opener.openOnce(name);
      if (!write(destination, text)) {
        writeToStderr(text);
      }
      if (kept == null) {
        close(destination);
      }
    } catch (IOException e) {
      warn(new Unopened(name, e), e);
      writeToStderr(text);
    }
  }

  /** Writes to stderr. */
  public void writeToStderr(String text) {
    if (!text.isEmpty()) {
      write(Console.STDERR, text);
    }
  }

  private boolean write(Destination destination, String text) {
    if (hasStuckSink(destination)) {
      return false;
    }
    try {
      courier.write(destination, text);
      return true;
    } catch (IOException e) {
      warn(destination, e);
      return false;
    }
  }

  private boolean hasStuckSink(Destination destination) {
    Outlet outlet = traces.get(destination);
    return outlet != null && outlet.isStuck();
  }

  /** Closes every file that is not blocked. */
  public void close() {
    opener.held().forEach(this::close);
  }

  private void close(Destination destination) {
    try {
      if (!hasStuckSink(destination) && !courier.isStuck(destination)) {
        destination.close();
      }
    } catch (IOException e) {
      warn(destination, e);
    }
  }

  private void warn(Destination destination, IOException cause) {
    warn(destination, cause, "its reports go to stderr");
  }

  private void warnOfTrace(Destination destination, IOException cause) {
    warn(destination, cause, "its trace events are dropped, and counted");
  }

  private void warn(Destination destination, IOException cause, String effect) {
    if (warnedOf.add(destination.label())) {
      Warnings.warn("cannot write " + destination.label() + " (" + cause + "); " + effect);
    }
  }
}
