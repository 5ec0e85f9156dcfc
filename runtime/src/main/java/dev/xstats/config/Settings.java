package dev.xstats.config;

import dev.xstats.mask.Mask;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;

/**
 * The checked settings of this process.
 *
 * @param statsFiles where reports go, as given
 * @param writesStats whether {@code STATSNODES} lets this rank write
 * @param statsPeriod zero for off
 */
public record Settings(
    Job job,
    List<String> statsFiles,
    boolean writesStats,
    Mask statsMask,
    Duration statsPeriod,
    boolean exitHook) {

  /** Reads the settings. Each bad or unknown one gives one warning, and its default is used. */
  public static Settings read(
      Map<String, String> environment, Map<String, String> properties, Consumer<String> warnings) {
    SettingSource source = new SettingSource(environment, properties, warnings);
    Job job = Job.read(source, environment);
    List<String> statsFiles = source.get(Setting.STATSFILE, Values::destinations, List.of());
    boolean reports = !statsFiles.isEmpty();
    return new Settings(
        job,
        statsFiles,
        source.get(Setting.STATSNODES, text -> Values.listsRank(text, job.rank()), true),
        source.get(Setting.STATSMASK, Mask::parse, reports ? Mask.ALL : Mask.NONE),
        source.get(Setting.STATSPERIOD, text -> period(text, reports), Duration.ZERO),
        source.get(Setting.EXITHOOK, Values::yesOrNo, true));
  }

  /** Reads the settings of this process. */
  public static Settings ofProcess(Consumer<String> warnings) {
    Properties system = System.getProperties();
    Map<String, String> properties = new HashMap<>();
    for (String name : system.stringPropertyNames()) {
      properties.put(name, system.getProperty(name, ""));
    }
    return read(System.getenv(), properties, warnings);
  }

  private static Duration period(String text, boolean reports) {
    Duration period = Values.period(text);
    if (!period.isZero() && !reports) {
      throw new IllegalArgumentException("set XSTATS_STATSFILE to say where the reports go");
    }
    return period;
  }
}
