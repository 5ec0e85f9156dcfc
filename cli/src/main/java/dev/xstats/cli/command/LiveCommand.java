package dev.xstats.cli.command;

import dev.xstats.cli.analyze.LiveFrames;
import dev.xstats.cli.analyze.RowFilter;
import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.LiveFrame;
import dev.xstats.cli.read.LiveJvm;
import dev.xstats.cli.render.LiveText;
import dev.xstats.config.Mask;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code xstats live}: the rates of a running JVM. */
@Command(
    name = "live",
    description = "Show the rates of a running JVM that uses XStats, whatever its settings.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  xstats live 4242                             everything, until Ctrl-C",
      "  xstats live 4242 --mask GP                   switch on only G and P",
      "  xstats live 4242 --for 30s --dump run.json   watch, then keep a report",
      "",
      "However this command ends, the JVM goes back to counting what it did before."
    })
final class LiveCommand implements Runnable {
  private final Streams streams;

  @Spec @Nullable CommandSpec spec;

  @Parameters(
      paramLabel = "PID",
      converter = PidConverter.class,
      description = "The JVM's process id, as jps lists it.")
  long pid;

  @Option(
      names = "--mask",
      paramLabel = "MASK",
      converter = MaskConverter.class,
      description = "What to count beside the program's own mask: all (default), GP, ^X, none.")
  @Nullable Mask mask;

  @Option(
      names = "--for",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "Leave after this long: 30s, 5m.")
  @Nullable Duration limit;

  @Option(
      names = "--interval",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "The time between readings; default 1s.")
  Duration interval = Duration.ofSeconds(1);

  @Option(
      names = "--dump",
      paramLabel = "FILE",
      description =
          "Write the JVM's report (.json, .prom, text, or - for stdout) on leaving;"
              + " with neither --for nor --mask, do only that.")
  @Nullable Path dumpFile;

  @Option(
      names = "--rows",
      split = ",",
      paramLabel = "NAME",
      description = "Show only these: a row (PUT, Net.PUT) or a table (Net).")
  List<String> wanted = new ArrayList<>();

  @Option(names = "--instances", description = "List each instance under its row.")
  boolean withInstances;

  @Mixin HelpOption help = new HelpOption();

  LiveCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    boolean watches = dumpFile == null || limit != null || mask != null;
    if (!watches && (withInstances || !wanted.isEmpty())) {
      throw new ParameterException(
          Objects.requireNonNull(spec).commandLine(),
          "--rows and --instances do not change a dump; add --for to watch too");
    }
    LiveDump dump = dumpFile == null ? null : new LiveDump(dumpFile);
    try (StopSignal stopSignal = new StopSignal(Duration.ofSeconds(10));
        LiveJvm jvm = LiveJvm.attach(pid)) {
      if (watches) {
        watch(jvm, stopSignal);
      }
      if (dump != null) {
        dump.take(jvm, streams);
      }
    } catch (LiveJvm.Gone gone) {
      if (dump != null) {
        throw new BadInputException("process " + pid + " ended before the dump", gone);
      }
      streams.say("process " + pid + " has ended");
    }
  }

  private void watch(LiveJvm jvm, StopSignal stopSignal) throws LiveJvm.Gone {
    String held = Objects.requireNonNullElse(mask, Mask.ALL).toString();
    boolean onScreen = streams.isOnTerminal() && Terminal.hasConsole();
    LiveText text = new LiveText(held, onScreen);
    RowFilter filter = new RowFilter(wanted, List.of(), withInstances);
    LiveFrames frames = new LiveFrames(filter);
    jvm.hold(held);
    long start = System.nanoTime();
    frames.next(jvm.interval(withInstances));
    filter.checkNames(streams);
    long end = limit == null ? Long.MAX_VALUE : limit.toNanos();
    for (long due = 0; due < end; ) {
      due = Math.min(end, nextTick(System.nanoTime() - start));
      if (stopSignal.comesWithin(due - (System.nanoTime() - start))
          || !show(frames.next(jvm.interval(withInstances)), text, onScreen)) {
        return;
      }
    }
  }

  /** The time of the next frame. Ticks that a slow reading has missed are skipped. */
  private long nextTick(long elapsedNanos) {
    return (elapsedNanos / interval.toNanos() + 1) * interval.toNanos();
  }

  /** Prints a frame, and returns false once nobody reads stdout. */
  private boolean show(LiveFrame frame, LiveText text, boolean onScreen) {
    AtomicBoolean delivered = new AtomicBoolean();
    streams.write(
        null,
        out -> {
          if (onScreen) {
            Screen screen = Screen.measure();
            StringWriter lines = new StringWriter();
            text.write(frame, screen.height(), lines);
            out.write(screen.drawing(lines.toString()));
          } else {
            text.write(frame, Integer.MAX_VALUE, out);
            out.write("\n");
          }
          out.flush();
          delivered.set(true);
        });
    return delivered.get();
  }
}
