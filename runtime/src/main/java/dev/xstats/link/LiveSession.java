package dev.xstats.link;

import dev.xstats.config.Job;
import dev.xstats.config.Mask;
import dev.xstats.host.Clock;
import dev.xstats.host.Failures;
import dev.xstats.host.ThisProcess;
import dev.xstats.lifecycle.Engine;
import dev.xstats.lifecycle.Launcher;
import dev.xstats.model.Origin;
import dev.xstats.model.RunState;
import dev.xstats.model.Statistics;
import dev.xstats.output.JsonReport;
import dev.xstats.output.Report;
import dev.xstats.stats.TableRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * This runtime's end of one {@code xstats live}: a request and its argument in, text out. The
 * command line of any release may be the caller, so a request never changes its meaning: add
 * another, and raise the version. A bad request or argument throws {@link
 * IllegalArgumentException}.
 *
 * <pre>
 * request   argument           answer
 * version                      the newest version that is served; it does not start the engine
 * hold      a mask             nothing; that is counted, beside the program's mask, until close
 * interval  totals, instances  a JSON report of the time since the last interval; at first, none
 * dump      text, json, or     the report that XStats.dump(Path) would write
 *           "prom FILENAME"
 * close                        nothing; it ends every hold
 * </pre>
 *
 * <p>A session never sets a mask. So sessions cannot disturb each other or the program, and there
 * is no old value to put back. One thread at a time makes requests, but any may close at any time:
 * the other may be stuck in a callback of the program.
 */
final class LiveSession implements BinaryOperator<String> {
  private static final int VERSION = 1;
  private static final String PROM = "prom ";

  private final List<Runnable> releases = new ArrayList<>();
  private boolean closed;
  private @Nullable Origin origin;
  private @Nullable Statistics last;
  private long lastNanos;

  private LiveSession() {}

  /** Returns the interface, so that verifying the caller does not load this class. */
  static BinaryOperator<String> open() {
    return new LiveSession();
  }

  @Override
  public String apply(String request, String argument) {
    return switch (request) {
      case "version" -> Integer.toString(VERSION);
      case "hold" -> hold(Mask.parse(argument));
      case "interval" -> interval(withInstances(argument));
      case "dump" -> Launcher.engine().reporter().render(format(argument));
      case "close" -> close();
      default -> throw unknown("request", request);
    };
  }

  private String hold(Mask mask) {
    TableRegistry tables = Launcher.engine().tables();
    synchronized (this) {
      if (!closed) {
        releases.add(tables.hold(mask));
      }
    }
    return "";
  }

  private synchronized String close() {
    closed = true;
    releases.forEach(Runnable::run);
    return "";
  }

  private String interval(boolean withInstances) {
    Engine engine = Launcher.engine();
    TableRegistry tables = engine.tables();
    tables.askGauges();
    long nanos = Clock.nanos();
    Statistics now = withInstances ? tables.read(false) : tables.readTotals();
    Statistics between = now.minus(last == null ? now : last);
    RunState state =
        new RunState(
            System.currentTimeMillis(),
            engine.shapes().sinceStart(nanos),
            last == null ? 0 : nanos - lastNanos,
            tables.mask().toString(),
            engine.tracer().mask().toString(),
            engine.tracer().pipeline().dropped(),
            Failures.lostEvents(),
            List.of(),
            List.of(),
            List.of(),
            List.of());
    last = now;
    lastNanos = nanos;
    return JsonReport.of(origin(engine.settings().job()), state, between, false);
  }

  private Origin origin(Job job) {
    if (origin == null) {
      origin = ThisProcess.origin(job.rank(), job.size());
    }
    return origin;
  }

  private static boolean withInstances(String scope) {
    return switch (scope) {
      case "totals" -> false;
      case "instances" -> true;
      default -> throw unknown("scope", scope);
    };
  }

  private static Function<Report, String> format(String name) {
    if (name.startsWith(PROM)) {
      return report -> report.asMetrics(name.substring(PROM.length()), true);
    }
    return switch (name) {
      case "text" -> Report::asText;
      case "json" -> report -> report.asJson(true);
      default -> throw unknown("format", name);
    };
  }

  private static IllegalArgumentException unknown(String what, String name) {
    return new IllegalArgumentException("this runtime has no " + what + " '" + name + "'");
  }
}
