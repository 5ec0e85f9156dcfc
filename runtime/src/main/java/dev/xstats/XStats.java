package dev.xstats;

import dev.xstats.config.Mask;
import dev.xstats.lifecycle.Engine;
import dev.xstats.lifecycle.Launcher;
import dev.xstats.output.CallbackSink;
import dev.xstats.stats.TableRegistry;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Switches, reads and reports the statistics and the trace. Any thread may call it at any time. */
public final class XStats {
  private XStats() {}

  /**
   * Sets which categories are counted, such as {@code "GP"}, {@code "^X"}, {@code "none"} or {@code
   * "GP;Net=all"}. The JVM recompiles the code whose probes change, so do not switch in a loop.
   *
   * @throws IllegalArgumentException if the mask is bad; the old one then stays
   */
  public static void setStatsMask(String mask) {
    Launcher.engine().setStatsMask(Mask.parse(mask));
  }

  /** The statistics mask, in a form that {@link #setStatsMask} takes. */
  public static String getStatsMask() {
    return Launcher.engine().tables().mask().toString();
  }

  /**
   * Sets which categories are traced, in the form of {@link #setStatsMask}. Nothing is traced while
   * there is no trace file or sink, which gives one warning.
   *
   * @throws IllegalArgumentException if the mask is bad; the old one then stays
   */
  public static void setTraceMask(String mask) {
    Launcher.engine().setTraceMask(Mask.parse(mask));
  }

  /** The trace mask. Until one is set, it is {@code all} while there is a trace file or sink. */
  public static String getTraceMask() {
    return Launcher.engine().tracer().mask().toString();
  }

  /**
   * Sets which categories are profiled, in the form of {@link #setStatsMask}; a scope names
   * classes. Nothing is profiled without a profile folder or a timeline, which gives one warning.
   * Calls that are open stay as they began.
   *
   * @throws IllegalArgumentException if the mask is bad; the old one then stays
   */
  public static void setProfileMask(String mask) {
    Launcher.engine().setProfileMask(Mask.parse(mask));
  }

  /** The profile mask, in a form that {@link #setProfileMask} takes. */
  public static String getProfileMask() {
    return Launcher.engine().profileMask().toString();
  }

  /**
   * Starts writing reports, a trace, a profile or a timeline of what happens from now on, beside
   * any other recording. Closing the result completes the files, and switches off what only it
   * needed.
   *
   * @param settings by their names without a prefix, such as {@code Map.of("profiledir", "out")}
   * @throws IllegalArgumentException if a name or a value is bad, or a setting is one for the whole
   *     process
   * @throws IllegalStateException after {@link #shutdown}, or if this and another recording both
   *     have a timeline in ring mode
   */
  public static Registration startRecording(Map<String, String> settings) {
    return Launcher.engine().startRecording(Map.copyOf(settings))::run;
  }

  /** Sends trace events to a sink from now on. Closing the result flushes, then removes it. */
  public static Registration addSink(TraceSink sink) {
    Objects.requireNonNull(sink, "sink");
    Engine engine = Launcher.engine();
    return engine.addSink(new CallbackSink(EventView.deliveringTo(sink), engine.shapes()))::run;
  }

  /** Waits until every event traced before this call has been written, or counted as dropped. */
  public static void flush() {
    Launcher.engine().tracer().flush();
  }

  /** Reads every table. */
  public static Snapshot snapshot() {
    return read(false);
  }

  /** Reads every table and starts a new period. Each event falls in exactly one period. */
  public static Snapshot snapshotAndReset() {
    return read(true);
  }

  private static Snapshot read(boolean reset) {
    TableRegistry tables = Launcher.engine().tables();
    tables.askGauges();
    return new SnapshotView(tables.read(reset));
  }

  /** Keeps all statistics on until the result is closed, and reads what is recorded meanwhile. */
  public static Capture capture() {
    return new OpenCapture(false);
  }

  /**
   * Keeps all statistics on until the result is closed, and reads what this thread alone records
   * meanwhile, for tests that run in parallel.
   */
  public static Capture captureThread() {
    return new OpenCapture(true);
  }

  /** Starts a new period, in which every row but the gauges is empty. */
  public static void reset() {
    Launcher.engine().tables().read(true);
  }

  /**
   * Appends the summary to the statistics and trace files, after a {@link #flush}; a JSON file is
   * replaced. If there is no file, it goes to stderr, provided that any row has been on. The
   * profile, if there is one, replaces its files, and so does a timeline in ring mode.
   */
  public static void dump() {
    Launcher.engine().dump(false);
  }

  /**
   * Replaces a file with the summary or, if its name ends in {@code .json} or {@code .prom}, with
   * the JSON report or Prometheus text. The name is treated as in {@code XSTATS_STATSFILE}; if the
   * file cannot be written, a warning and the summary go to stderr.
   */
  public static void dump(Path path) {
    Launcher.engine().reporter().dump(Objects.requireNonNull(path, "path"));
  }

  /** Does {@link #dump()} and starts a new period. Each event falls in exactly one period. */
  public static void dumpAndReset() {
    Launcher.engine().dump(true);
  }

  /**
   * Adds the lines that {@code callback} prints to every text summary. If it throws, there is one
   * warning and the summary is still written.
   */
  public static Registration addDumpCallback(Consumer<? super PrintWriter> callback) {
    Objects.requireNonNull(callback, "callback");
    return Launcher.engine().reporter().callbacks().add(callback)::run;
  }

  /**
   * Adds one of the program's own settings to the JSON report and to what {@code XSTATS_PRINTENV}
   * prints. The value is turned into text now; a later call with the same name replaces it.
   *
   * @param value null for a setting that is not set
   */
  @SuppressWarnings("exports") // Users need not have JSpecify.
  public static void reportSetting(String name, @Nullable Object value) {
    Launcher.engine().reporter().reportSetting(Objects.requireNonNull(name, "name"), value);
  }

  /**
   * Writes the last report, closes the files, and removes XStats' hook and threads. Later calls do
   * nothing. Tracing ends; probes go on counting, and {@link #dump()} still appends.
   */
  public static void shutdown() {
    Launcher.engine().shutdown();
  }
}
