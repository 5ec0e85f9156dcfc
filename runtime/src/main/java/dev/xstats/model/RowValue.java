package dev.xstats.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one row over a period, with the methods of the API's {@code StatValue}. Packages
 * that may name that interface add it in a subclass.
 */
public class RowValue {
  private final RowSpec spec;
  private final String label;
  private final Reading reading;
  private final Coverage coverage;
  private final Map<String, Reading> parts;

  private RowValue(
      RowSpec spec, String label, Reading reading, Coverage coverage, Map<String, Reading> parts) {
    this.spec = spec;
    this.label = label;
    this.reading = reading;
    this.coverage = coverage;
    this.parts = parts;
  }

  /** Copies a value. */
  protected RowValue(RowValue other) {
    this(other.spec, other.label, other.reading, other.coverage, other.parts);
  }

  /** The period's figures in a reading. */
  public static RowValue of(RowReading row) {
    Map<String, Reading> parts = new LinkedHashMap<>();
    for (LabelReading part : row.labels()) {
      parts.put(part.label(), part.period());
    }
    return new RowValue(row.spec(), "", row.period(), row.coverage(), parts);
  }

  /** The figures of two copies of a row, added up. */
  public final RowValue plus(RowValue other) {
    Map<String, Reading> both = new LinkedHashMap<>(parts);
    other.parts.forEach((name, part) -> both.merge(name, part, Reading::plus));
    return new RowValue(
        spec, label, reading.plus(other.reading), coverage.plus(other.coverage), both);
  }

  /** The row's declaration. */
  public final RowSpec spec() {
    return spec;
  }

  /** Empty unless this is one part of a labelled row. */
  public final String label() {
    return label;
  }

  /** The figures themselves. */
  public final Reading reading() {
    return reading;
  }

  /** For how much of the period the row was on. */
  public final Coverage coverage() {
    return coverage;
  }

  /** The parts of a labelled row; any other row is its own only part. */
  public final List<RowValue> parts() {
    return parts.isEmpty() ? List.of(this) : parts.keySet().stream().map(this::part).toList();
  }

  private RowValue part(String name) {
    Reading none = Reading.withoutExtremes(spec.kind(), Amount.ZERO);
    return new RowValue(spec, name, parts.getOrDefault(name, none), coverage, Map.of());
  }

  /** The part that a constant labels; null stands for the events with no label. */
  protected final RowValue partOf(@Nullable Enum<?> constant) {
    RowOptions options = spec.options().withoutOutcome();
    String by = options.by();
    if (parts.isEmpty() || by.isEmpty()) {
      throw new IllegalStateException(
          spec.name() + (label.isEmpty() ? " is not declared with by" : " is already one part"));
    }
    if (constant != null && !isLabel(constant.getDeclaringClass(), options)) {
      throw new IllegalArgumentException(
          spec.name() + " is split by " + by + ", not " + constant.getDeclaringClass().getName());
    }
    String name = constant == null ? RowOptions.OTHER_LABEL : constant.name();
    if (spec.options().hasOutcome() && options.labels().contains(name)) {
      return select(name, RowOptions.NONE.withOutcome(), outcome -> name + '/' + outcome);
    }
    return part(parts.containsKey(name) ? name : RowOptions.OTHER_LABEL);
  }

  /** The calls with one outcome, which may still be split by an enum. */
  protected final RowValue partWith(String outcome) {
    if (parts.isEmpty() || !spec.options().hasOutcome()) {
      throw new IllegalStateException(
          spec.name()
              + (label.isEmpty() ? " is not declared with outcome" : " is already one part"));
    }
    RowOptions rest = spec.options().withoutOutcome();
    return rest.isLabelled()
        ? select(outcome, rest, constant -> constant + '/' + outcome)
        : part(outcome);
  }

  /**
   * Some parts together, under the labels of {@code split}; {@code present} gives their names here.
   */
  private RowValue select(String name, RowOptions split, UnaryOperator<String> present) {
    Map<String, Reading> selected = new LinkedHashMap<>();
    split.labels().forEach(each -> selected.put(each, part(present.apply(each)).reading));
    RowOptions own = spec.options();
    RowOptions options =
        new RowOptions(
            own.unit(),
            own.percentiles(),
            own.sampleEvery(),
            split.by(),
            split.labels(),
            split.hasOutcome(),
            own.edges());
    return new RowValue(
        new RowSpec(
            spec.name(),
            spec.kind(),
            spec.category(),
            spec.description(),
            spec.compiledIn(),
            spec.unwoven(),
            options),
        name,
        selected.values().stream().reduce(Reading::plus).orElseThrow(),
        coverage,
        selected);
  }

  /** An obfuscator changes the name of an enum, but not those that its constants give. */
  private static boolean isLabel(Class<? extends Enum<?>> type, RowOptions options) {
    return type.getSimpleName().equals(options.by())
        || Stream.of(type.getEnumConstants()).map(Enum::name).toList().equals(options.labels());
  }

  /** A percentile, of a row that is declared with them. */
  public final long percentile(double percent) {
    if (!spec.options().percentiles()) {
      throw new IllegalStateException(spec.name() + " is not declared with percentiles = true");
    }
    return reading.percentile(percent);
  }

  /** A gauge's level. */
  public final long current() {
    return reading.current();
  }

  /** Whether a sampled timer left calls untimed. */
  public final boolean estimated() {
    return reading.isEstimate();
  }

  /** The number of events. */
  public final long count() {
    return reading.count();
  }

  /** The sum of the values. */
  public final long sum() {
    return reading.sum();
  }

  /** The least value. */
  public final long min() {
    return reading.min();
  }

  /** The greatest value. */
  public final long max() {
    return reading.max();
  }

  /** The mean of the values. */
  public final double mean() {
    return reading.mean();
  }

  /** Whether the extremes are known. */
  public final boolean hasMinMax() {
    return reading.hasExtremes();
  }

  /** Whether the sum is past the limit of a {@code long}. */
  public final boolean saturated() {
    return reading.saturated();
  }

  /** Whether the row was on at any time in the period. */
  public final boolean collected() {
    return coverage.isCounted();
  }

  /** Whether the row missed no event. */
  public final boolean complete() {
    return coverage == Coverage.FULL;
  }

  private List<Object> components() {
    return List.of(spec, label, reading, coverage, parts);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof RowValue value && components().equals(value.components());
  }

  @Override
  public final int hashCode() {
    return components().hashCode();
  }
}
