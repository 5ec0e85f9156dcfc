package dev.xstats.config;

import java.util.EnumMap;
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

  private record Given(String name, String text) {}

  private final Map<Setting, Given> given = new EnumMap<>(Setting.class);
  private final Consumer<String> warnings;

  SettingSource(
      Map<String, String> environment, Map<String, String> properties, Consumer<String> warnings) {
    this.warnings = warnings;
    collect(environment, VARIABLE_PREFIX);
    collect(properties, PROPERTY_PREFIX);
  }

  private void collect(Map<String, String> source, String prefix) {
    for (Map.Entry<String, String> entry : new TreeMap<>(source).entrySet()) {
      String name = entry.getKey();
      if (name.regionMatches(true, 0, prefix, 0, prefix.length())) {
        try {
          Setting setting =
              Setting.valueOf(name.substring(prefix.length()).toUpperCase(Locale.ROOT));
          given.put(setting, new Given(name, entry.getValue().strip()));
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
      names.add(prefix.equals(PROPERTY_PREFIX) ? name.toLowerCase(Locale.ROOT) : name);
    }
    return names.toString();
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
      return parser.apply(value.text());
    } catch (IllegalArgumentException e) {
      warnings.accept(value.name() + "=" + value.text() + " is ignored: " + e.getMessage());
      return fallback;
    }
  }
}
