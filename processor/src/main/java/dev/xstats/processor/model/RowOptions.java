package dev.xstats.processor.model;

import dev.xstats.config.Values;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * The options of a row's annotation, with the default of each that its kind lacks.
 *
 * @param unit empty if there is none
 * @param by {@code void} if there is none
 * @param buckets strings for a timer, and longs for a value
 */
public record RowOptions(
    Located<String> unit,
    boolean percentiles,
    Located<Integer> sampleEvery,
    Located<TypeMirror> by,
    Located<List<Object>> buckets,
    Located<Boolean> outcome,
    Located<Boolean> async) {
  /** Whether {@code by} is given, rightly or not. */
  public boolean isLabelled() {
    return by.value().getKind() != TypeKind.VOID;
  }

  /** Whether calls that fail are kept apart. */
  public boolean hasOutcome() {
    return outcome.value();
  }

  /** Whether the row has several parts. */
  public boolean isSplit() {
    return isLabelled() || hasOutcome();
  }

  /**
   * The edges of its buckets; times are in nanoseconds.
   *
   * @throws IllegalArgumentException with the remedy, if they are not fit
   */
  public List<Long> edges() {
    if (buckets.value().stream().allMatch(String.class::isInstance)) {
      return Values.timeEdges(buckets.value().stream().map(Object::toString).toList());
    }
    List<Long> edges = buckets.value().stream().map(edge -> ((Number) edge).longValue()).toList();
    Values.requireEdges(edges);
    return edges;
  }

  /** Whether only some calls are timed. */
  public boolean isSampled() {
    return sampleEvery.value() > 1;
  }

  /** Whether every option has its default. */
  public boolean isPlain() {
    return unit.value().isEmpty() && !percentiles && !isSampled() && !isSplit();
  }

  /** What {@code by} names, if that is an enum. */
  public Optional<TypeElement> labelType() {
    return by.value() instanceof DeclaredType declared
            && declared.asElement().getKind() == ElementKind.ENUM
        ? Optional.of((TypeElement) declared.asElement())
        : Optional.empty();
  }

  /** The constants of the enum that {@code by} names, in order. */
  public List<String> labels() {
    return labelType().stream()
        .flatMap(type -> type.getEnclosedElements().stream())
        .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
        .map(constant -> constant.getSimpleName().toString())
        .toList();
  }
}
