package dev.xstats.config;

import dev.xstats.model.SettingValue;
import dev.xstats.model.SettingValue.Source;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;

/**
 * The checked settings of this process.
 *
 * @param statsFiles where this rank's reports go; none if {@code STATSNODES} leaves it out
 * @param isFilteredOut whether the node filters leave this rank out of what others write
 * @param statsPeriod zero for off
 * @param buckets in nanoseconds, the edges for timers with percentiles that declare none
 * @param shown every setting as text, with where it came from
 */
public record Settings(
    Job job,
    List<String> statsFiles,
    boolean isFilteredOut,
    Mask statsMask,
    Duration statsPeriod,
    List<Long> buckets,
    Rotation rotation,
    boolean exitHook,
    boolean printsEnvironment,
    boolean jmx,
    boolean fastClock,
    TraceSettings trace,
    ProfileSettings profile,
    List<SettingValue> shown) {

  /** Whether this rank writes any file. */
  public boolean hasFiles() {
    return !statsFiles.isEmpty() || !trace.files().isEmpty();
  }

  /** Whether there is a profile or a timeline, for either of which regions are followed. */
  public boolean followsCalls() {
    return profile.folder().isPresent() || trace.timeline().isPresent();
  }

  /** Whether this rank has any output at all. */
  public boolean recordsAnything() {
    return hasFiles() || followsCalls() || trace.toJfr();
  }

  /** Reads the settings. Each bad or unknown one gives one warning, and its default is used. */
  public static Settings read(
      Map<String, String> environment, Map<String, String> properties, Consumer<String> warnings) {
    SettingSource source = SettingSource.of(environment, properties, warnings);
    boolean hasAgent = properties.containsKey(AgentProtocol.PROPERTY);
    source.get(Setting.PROFILEMETHODS, text -> requireAgent(text, hasAgent), "");
    source.get(Setting.PROFILEARGUMENTS, text -> requireAgent(text, hasAgent), "");
    return read(source, Job.read(source, environment));
  }

  /**
   * Reads the settings of a recording that the program starts.
   *
   * @throws IllegalArgumentException if a name or a value is bad
   */
  public static Settings ofRecording(Map<String, String> byName, Job job) {
    return read(SettingSource.ofRecording(byName), job);
  }

  /** The patterns for the agent that the process has, by the names of their settings. */
  public static Map<String, String> patternsOfProcess(Consumer<String> warnings) {
    // The runtime gives these warnings when it starts.
    Settings settings = ofProcess(unused -> {});
    Map<String, String> patterns = new HashMap<>();
    for (String name : List.of("PROFILEMETHODS", "PROFILEARGUMENTS")) {
      settings
          .given(name)
          .filter(text -> !Values.isOff(text))
          .ifPresent(text -> patterns.put(name, text));
    }
    if (patterns.containsKey("PROFILEMETHODS") && !settings.followsCalls() && !settings.jmx) {
      warnings.accept(
          "XSTATS_PROFILEMETHODS has nowhere to write until a recording has a profile folder or a"
              + " timeline; set XSTATS_PROFILEDIR");
    }
    if (patterns.containsKey("PROFILEARGUMENTS")
        && settings.trace.timeline().isEmpty()
        && !settings.jmx) {
      warnings.accept(
          "XSTATS_PROFILEARGUMENTS has nowhere to write until a recording has a timeline; set"
              + " XSTATS_TIMELINEFILE");
    }
    return patterns;
  }

  private static String requireAgent(String patterns, boolean hasAgent) {
    if (!hasAgent && !Values.isOff(patterns)) {
      throw new IllegalArgumentException("it needs the JVM's option -javaagent:xstats-agent.jar");
    }
    return patterns;
  }

  /** Whether a setting, such as {@code STATSMASK}, was given a value. */
  public boolean gives(String name) {
    return given(name).isPresent();
  }

  /** The text that a setting was given, if any. */
  public Optional<String> given(String name) {
    return shown.stream()
        .filter(each -> each.name().equals("XSTATS_" + name) && each.source() != Source.DEFAULT)
        .map(SettingValue::shown)
        .findAny();
  }

  private static Settings read(SettingSource source, Job job) {
    List<String> statsFiles = source.get(Setting.STATSFILE, Values::destinations, List.of());
    List<String> traceNames = source.get(Setting.TRACEFILE, Values::destinations, List.of());
    List<String> traceFiles =
        traceNames.stream().filter(name -> !name.equalsIgnoreCase("jfr")).toList();
    boolean reports = !statsFiles.isEmpty() || !traceFiles.isEmpty();
    if (reports) {
      source.fallBackTo(Setting.STATSMASK, "all", Source.DEFAULT);
    }
    boolean listed =
        source.get(Setting.STATSNODES, text -> Values.listsRank(text, job.rank()), true);
    TraceSettings trace =
        TraceSettings.read(source, traceFiles, traceFiles.size() < traceNames.size(), job);
    ProfileSettings profile = ProfileSettings.read(source, trace);
    boolean hasPeriodic =
        reports || profile.folder().isPresent() || trace.thresholds().dumpNanos() > 0;
    return new Settings(
        job,
        listed ? statsFiles : List.of(),
        !listed || trace.files().size() < traceFiles.size(),
        source.get(Setting.STATSMASK, Mask::parse, reports ? Mask.ALL : Mask.NONE),
        source.get(Setting.STATSPERIOD, text -> period(text, hasPeriodic), Duration.ZERO),
        source.get(Setting.BUCKETS, text -> Values.timeEdges(Values.destinations(text)), List.of()),
        Rotation.read(source),
        source.get(Setting.EXITHOOK, Values::yesOrNo, true),
        source.get(Setting.PRINTENV, Values::yesOrNo, false),
        source.get(Setting.JMX, Values::yesOrNo, false),
        source.get(Setting.CLOCK, Settings::namesFastClock, false),
        trace,
        profile,
        source.used());
  }

  /** Reads the settings of this process, as far as a security manager lets it. */
  public static Settings ofProcess(Consumer<String> warnings) {
    Map<String, String> environment = Map.of();
    Map<String, String> properties = new HashMap<>();
    SecurityException refusal = null;
    try {
      environment = System.getenv();
    } catch (SecurityException e) {
      refusal = e;
    }
    try {
      Properties system = System.getProperties();
      for (String name : system.stringPropertyNames()) {
        properties.put(name, system.getProperty(name, ""));
      }
    } catch (SecurityException e) {
      refusal = e;
    }
    if (refusal != null) {
      warnings.accept("a security manager hides settings, which keep their defaults: " + refusal);
    }
    return read(environment, properties, warnings);
  }

  private static boolean namesFastClock(String text) {
    if (!text.equalsIgnoreCase("fast") && !text.equalsIgnoreCase("nano")) {
      throw new IllegalArgumentException("use nano or fast");
    }
    return text.equalsIgnoreCase("fast");
  }

  private static Duration period(String text, boolean hasPeriodic) {
    Duration period = Values.period(text);
    if (!period.isZero() && !hasPeriodic) {
      throw new IllegalArgumentException("set XSTATS_STATSFILE to say where the reports go");
    }
    return period;
  }
}
