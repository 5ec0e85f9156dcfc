package dev.xstats.metrics;

import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.TableSpec;
import dev.xstats.text.Escapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The names of metrics and labels, for every output. Dashboards hold them, so they never change.
 *
 * <p>A name is {@code xstats}, the table, the row, the {@link Figure} and the unit. No unit has the
 * word of a figure, so the last such word in a name is its figure: whatever rows are called, two
 * with one name have one type. The labels {@link #TABLE} and {@link #ROW} then tell them apart.
 */
public final class MetricNames {
  /** The label for the name of a {@code .prom} file. */
  public static final String FILE = "file";

  static final String TABLE = "table";
  static final String ROW = "row";
  static final String INSTANCE = "instance_name";

  /** The label of a bucket whose edge was declared. */
  public static final String EDGE = "le";

  /** The label of the buckets that a row with percentiles has if it has no edges. */
  static final String BOUND = "upto";

  /** Our own label keys, and those that mean something to Prometheus. */
  private static final Set<String> TAKEN_KEYS =
      Set.of(FILE, TABLE, ROW, INSTANCE, BOUND, "instance", "job", EDGE, "quantile");

  /** Endings that mean something to Prometheus. */
  private static final Set<String> TAKEN_ENDINGS =
      Set.of("total", "sum", "bucket", "created", "info");

  /** The words of figures that a unit goes without. The released names fix them. */
  private static final Set<String> FIGURE_WORDS =
      Set.of("count", "time", "summed", "max", "buckets", "current", "peak");

  private static final Pattern WORD_BREAK =
      Pattern.compile("[^A-Za-z0-9]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");

  private MetricNames() {}

  static Family family(TableSpec table, RowSpec row, Figure figure) {
    return family(table, row, figure, List.of());
  }

  static Family family(TableSpec table, RowSpec row, Figure figure, List<Long> edges) {
    List<String> unit = unitOf(row, figure);
    List<String> name = new ArrayList<>(List.of("xstats"));
    name.addAll(words(table.simpleName()));
    name.addAll(words(row.name()));
    name.add(figure.word());
    name.addAll(unit);
    String help = table.simpleName() + "." + row.name() + " (" + row.description() + "): ";
    return new Family(
        String.join(".", name),
        figure,
        String.join("_", unit),
        Escapes.oneLine(help + figure.meaning()),
        row.kind(),
        edges);
  }

  /** The buckets of a distribution as counters, named as Micrometer names its own. */
  static Family bucketsOf(Family distribution) {
    return new Family(
        distribution.name() + "." + Figure.HISTOGRAM.word(),
        Figure.HISTOGRAM,
        "",
        distribution.help().replace(Figure.DISTRIBUTION.meaning(), Figure.HISTOGRAM.meaning()),
        distribution.kind(),
        List.of());
  }

  private static List<String> unitOf(RowSpec row, Figure figure) {
    if (figure == Figure.BUCKETS || (figure == Figure.COUNT && row.kind() != StatKind.COUNTER)) {
      return List.of();
    }
    if (row.kind() == StatKind.TIME_VAL) {
      return List.of("seconds");
    }
    List<String> unit = words(row.options().unit().toLowerCase(Locale.ROOT).replace("/", " per "));
    unit.removeAll(TAKEN_ENDINGS);
    unit.removeAll(FIGURE_WORDS);
    return unit;
  }

  /** The key for a row's label, given the simple name of its enum. */
  static String labelKey(String by) {
    return key("by", by, Set.of());
  }

  /** The key for an instance's tag, in a table whose rows have these label keys. */
  static String tagKey(String tag, Set<String> labelKeys) {
    return key("tag", tag, labelKeys);
  }

  private static String key(String prefix, String text, Set<String> alsoTaken) {
    String key = String.join("_", words(text));
    key = key.isEmpty() ? prefix : key;
    while (Character.isDigit(key.charAt(0))
        || TAKEN_KEYS.contains(key)
        || alsoTaken.contains(key)) {
      key = prefix + "_" + key;
    }
    return key;
  }

  /**
   * A name's words, in lower case. A letter outside ASCII is a word of its own, such as {@code
   * u00e9}.
   */
  private static List<String> words(String text) {
    StringBuilder ascii = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              if (c > 127 && Character.isLetterOrDigit(c)) {
                ascii.append(String.format(Locale.ROOT, "_u%04x_", c));
              } else {
                ascii.appendCodePoint(c);
              }
            });
    List<String> words = new ArrayList<>();
    for (String word : WORD_BREAK.split(ascii, -1)) {
      if (!word.isEmpty()) {
        words.add(word.toLowerCase(Locale.ROOT));
      }
    }
    return words;
  }
}
