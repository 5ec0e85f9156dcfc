package dev.xstats.config;

import dev.xstats.model.SettingValue;
import dev.xstats.model.SettingValue.Source;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** The settings as they were given: environment variables, and properties, which win. */
final class SettingSource {
  private static final String VARIABLE_PREFIX = "XSTATS_";
  private static final String PROPERTY_PREFIX = "xstats.";

  private record Given(String name, String text, Source source) {}

  private final Map<Setting, Given> given = new EnumMap<>(Setting.class);
  private final Map<Setting, SettingValue> used = new EnumMap<>(Setting.class);
  private final Consumer<String> warnings;

  private final String ofBadValue;

  private SettingSource(Consumer<String> warnings, String ofBadValue) {
    this.warnings = warnings;
    this.ofBadValue = ofBadValue;
    for (Setting setting : Setting.values()) {
      fallBackTo(setting, setting.defaultText, Source.DEFAULT);
    }
  }

  static SettingSource of(
      Map<String, String> environment, Map<String, String> properties, Consumer<String> warnings) {
    SettingSource source = new SettingSource(warnings, " is ignored: ");
    source.collect(environment, VARIABLE_PREFIX, Source.ENVIRONMENT);
    source.collect(properties, PROPERTY_PREFIX, Source.PROPERTY);
    return source;
  }

  /**
   * Takes a program's settings by their bare names. Any mistake throws, here or in {@link #get}.
   */
  static SettingSource ofRecording(Map<String, String> byName) {
    SettingSource source =
        new SettingSource(
            mistake -> {
              throw new IllegalArgumentException(mistake);
            },
            " is wrong: ");
    source.collect(byName, "", Source.PROGRAM);
    source.given.forEach(
        (setting, value) -> {
          if (Setting.OF_THE_PROCESS.contains(setting)) {
            throw new IllegalArgumentException(
                value.name() + " is for the whole process; set " + VARIABLE_PREFIX + setting);
          }
        });
    return source;
  }

  private void collect(Map<String, String> entries, String prefix, Source source) {
    for (Map.Entry<String, String> entry : new TreeMap<>(entries).entrySet()) {
      String name = entry.getKey();
      if (name.regionMatches(true, 0, prefix, 0, prefix.length())) {
        try {
          Setting setting =
              Setting.valueOf(name.substring(prefix.length()).toUpperCase(Locale.ROOT));
          given.put(setting, new Given(name, entry.getValue().strip(), source));
        } catch (IllegalArgumentException unknown) {
          warnings.accept(name + " is not a setting; the settings are " + namesUnder(prefix));
        }
      }
    }
  }

  private static String namesUnder(String prefix) {
    StringJoiner names = new StringJoiner(", ");
    for (Setting setting : Setting.values()) {
      String name = prefix + setting;
      names.add(prefix.equals(VARIABLE_PREFIX) ? name : name.toLowerCase(Locale.ROOT));
    }
    return names.toString();
  }

  /** Says what a setting is if {@link #get}, called later, finds no good value for it. */
  void fallBackTo(Setting setting, String text, Source source) {
    used.put(setting, new SettingValue(VARIABLE_PREFIX + setting, text, source));
  }

  /** Every setting, with the value that is in force. */
  List<SettingValue> used() {
    return List.copyOf(used.values());
  }

  /**
   * The parsed value, or {@code fallback} if the setting is absent, empty or bad.
   *
   * @param parser throws {@link IllegalArgumentException} to say what is allowed
   */
  <T> T get(Setting setting, Function<String, T> parser, T fallback) {
    Given value = given.get(setting);
    if (value == null || value.text().isEmpty()) {
      return fallback;
    }
    try {
      T parsed = parser.apply(value.text());
      used.put(setting, new SettingValue(VARIABLE_PREFIX + setting, value.text(), value.source()));
      return parsed;
    } catch (IllegalArgumentException e) {
      warnings.accept(value.name() + "=" + value.text() + ofBadValue + e.getMessage());
      return fallback;
    }
  }
}
