package dev.xstats.processor.javac;

import dev.xstats.config.Mask;
import dev.xstats.processor.check.Tag;
import dev.xstats.processor.model.CompileMasks;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code -Axstats.*} options of one compilation. */
final class Options {
  private static final String STATS = "xstats.stats";
  private static final String TRACE = "xstats.trace";
  private static final String PROFILE = "xstats.profile";
  private static final String WEAVE = "xstats.weave";
  private static final String OPTIONAL = "xstats.optional";
  private static final List<String> KNOWN = List.of(STATS, TRACE, PROFILE, WEAVE, OPTIONAL);

  private final Map<String, String> given;
  private final List<String> errors = new ArrayList<>();
  private final CompileMasks masks;
  private final boolean weaves;
  private final boolean isOptional;

  Options(Map<String, String> given) {
    this.given = given;
    this.masks = new CompileMasks(parseMask(STATS), parseMask(TRACE), parseMask(PROFILE));
    this.weaves = parseFlag(WEAVE, true);
    this.isOptional = parseFlag(OPTIONAL, false);
  }

  /** Whether the output must also run with no runtime. */
  boolean isOptional() {
    return isOptional;
  }

  boolean weaves() {
    return weaves;
  }

  /** The masks; {@code all} stands in for a bad one. */
  CompileMasks masks() {
    return masks;
  }

  List<String> errors() {
    return List.copyOf(errors);
  }

  List<String> warnings() {
    return misspelt().map(Options::describeMisspelt).toList();
  }

  /**
   * The names of the options, with any misspelt ones, so that javac does not add a vaguer warning
   * to ours.
   */
  Set<String> names() {
    return Stream.concat(KNOWN.stream(), misspelt()).collect(Collectors.toUnmodifiableSet());
  }

  private Mask parseMask(String option) {
    if (!given.containsKey(option)) {
      return Mask.ALL;
    }
    String text = given.get(option);
    if (text == null) {
      errors.add(Tag.MASK.message("-A%s has no value; a mask is %s", option, Mask.SYNTAX));
      return Mask.ALL;
    }
    try {
      return Mask.parse(text);
    } catch (IllegalArgumentException e) {
      errors.add(Tag.MASK.message("-A%s=%s: %s", option, text, String.valueOf(e.getMessage())));
      return Mask.ALL;
    }
  }

  private boolean parseFlag(String option, boolean ifAbsent) {
    if (!given.containsKey(option)) {
      return ifAbsent;
    }
    String text = Objects.requireNonNullElse(given.get(option), "true");
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "y", "on", "1" -> true;
      case "false", "no", "n", "off", "0" -> false;
      default -> {
        errors.add(Tag.OPTION.message("-A%s=%s is neither true nor false", option, text));
        yield true;
      }
    };
  }

  private Stream<String> misspelt() {
    return given.keySet().stream()
        .filter(name -> name.toLowerCase(Locale.ROOT).startsWith("xstat") && !KNOWN.contains(name))
        .sorted();
  }

  private static String describeMisspelt(String option) {
    return Tag.OPTION.message(
        "-A%s is not an option and has no effect; the options are -A%s",
        option, String.join(", -A", KNOWN));
  }
}
