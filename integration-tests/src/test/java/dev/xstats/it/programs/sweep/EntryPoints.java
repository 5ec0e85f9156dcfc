package dev.xstats.it.programs.sweep;

import dev.xstats.Profile;
import dev.xstats.Region;
import dev.xstats.SourceLine;
import dev.xstats.Timeline;
import dev.xstats.Trace;
import dev.xstats.XStats;
import dev.xstats.annotations.Profiled;
import dev.xstats.host.Failures;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Each way into the runtime, by name. This class is loaded with a fresh copy of the runtime, and
 * uses nothing of it until an entry is called.
 */
public final class EntryPoints implements Sweeps.Subject {

  private SweptStats.Instance instance;
  private Region region;
  private long value;

  @Override
  public void prepare(String entry) {
    if (entry.equals("instance")) {
      instance = SweptStats.instance("one");
    } else if (entry.equals("enter") || entry.equals("begin")) {
      region = Region.of('H', entry);
    }
  }

  @Override
  public void probe(int entry) {
    switch (Sweeps.PROBES.get(entry)) {
      case "count" -> SweptStats.countCount();
      case "labelled" -> SweptStats.countLabelled(null);
      case "instance" -> instance.countOfInstance();
      case "value" -> SweptStats.recordValue(++value);
      case "buckets" -> SweptStats.recordBuckets(1L << (++value % 60));
      case "timer" -> SweptStats.stopTimer(SweptStats.startTimer());
      case "sampled" -> SweptStats.stopSampled(SweptStats.startSampled());
      case "gauge" -> SweptStats.addLevel(1);
      case "profiled" -> profiled();
      case "enter" -> region.enter().close();
      case "begin" -> beginAndEnd();
      case "userEvent" -> Profile.value('H', "userEvent", 1);
      case "message" -> Trace.message('H', "message");
      case "printf" -> Trace.printf('H', "printf %.2f %tY", Sweeps.ARGUMENTS);
      case "tablePrintf" -> SweptStats.trace('H', "tablePrintf %s %s", Sweeps.ARGUMENTS);
      case "plainPrintf" -> Trace.printf('H', "plainPrintf %d %.1f %s", value, 1.5, "text");
      case "plainTablePrintf" -> SweptStats.trace('H', "plainTablePrintf %d %s", entry, "text");
      case "statsPrintf" -> Trace.statsPrintf('H', "statsPrintf %s %s", Sweeps.ARGUMENTS);
      case "mark" -> Timeline.mark('H', "mark");
      case "track" -> Timeline.value('H', "track", 1);
      case "link" -> Timeline.receive('H', Timeline.send('H', 1));
      case "idle" -> idle();
      case "memory" -> Timeline.memory();
      case "sourceLine" -> freezeAndUnfreeze();
      default -> throw new AssertionError(entry);
    }
  }

  @Profiled(name = "profiled")
  private static void profiled() {}

  private void beginAndEnd() {
    region.begin();
    region.end();
  }

  private static void idle() {
    Timeline.beginIdle();
    Timeline.endIdle();
  }

  private static void freezeAndUnfreeze() {
    SourceLine.set("Caller.java", 1);
    SourceLine.freeze();
    SourceLine.unfreeze();
  }

  @Override
  public void call(String name) {
    switch (name) {
      case "read" -> SweptStats.BUCKETS.read().percentile(50);
      case "snapshot" -> XStats.snapshot();
      case "capture" -> XStats.captureThread().close();
      case "instances" -> SweptStats.instance("two").close();
      case "masks" -> XStats.setTraceMask("all;Other=none");
      case "sink" -> XStats.addSink(event -> {}).close();
      case "dump" -> XStats.dump();
      case "shutdown" -> XStats.shutdown();
      default -> throw new AssertionError(name);
    }
  }

  @Override
  public long recorded(String entry) throws IOException {
    return switch (entry) {
      case "count" -> SweptStats.COUNT.read().count();
      case "labelled" -> SweptStats.LABELLED.read().count();
      case "instance" -> SweptStats.OF_INSTANCE.read().count();
      case "value" -> SweptStats.VALUE.read().count();
      case "buckets" -> SweptStats.BUCKETS.read().count();
      case "timer" -> SweptStats.TIMER.read().count();
      case "sampled" -> SweptStats.SAMPLED.read().count();
      case "gauge" -> SweptStats.LEVEL.read().current();
      case "profiled", "enter", "begin", "userEvent" -> inProfile(entry);
      case "message", "printf", "tablePrintf", "plainPrintf", "plainTablePrintf", "statsPrintf" ->
          inTrace(entry);
      default -> Sweeps.UNKNOWN;
    };
  }

  private static long inProfile(String name) throws IOException {
    XStats.dump();
    Pattern row = Pattern.compile("(?m)^\"" + name + "\" (\\d+) ");
    long calls = 0;
    try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of("profile"), "profile.*")) {
      for (Path file : files) {
        Matcher found = row.matcher(Files.readString(file));
        calls += found.find() ? Long.parseLong(found.group(1)) : 0;
      }
    }
    return calls;
  }

  private static long inTrace(String word) throws IOException {
    XStats.flush();
    return Files.readAllLines(Path.of("trace.txt")).stream()
        .filter(line -> line.contains("(H) " + word))
        .count();
  }

  @Override
  public long lost() {
    return Failures.lostEvents();
  }

  @Override
  public long dropped() {
    return Trace.dropped();
  }
}
