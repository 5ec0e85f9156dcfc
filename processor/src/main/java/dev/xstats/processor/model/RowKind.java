package dev.xstats.processor.model;

import java.util.List;

/** The kinds of row, named as the constants of {@code StatKind} are. */
public enum RowKind {
  COUNTER("Counter"),
  INT_VAL("IntVal"),
  TIME_VAL("TimeVal"),
  GAUGE("Gauge");

  private final String annotationName;

  RowKind(String annotationName) {
    this.annotationName = annotationName;
  }

  /** The simple name of the annotation that declares such a row. */
  public String annotationName() {
    return annotationName;
  }

  /** The names of the methods that {@code row} gets as a row of this kind. */
  public List<String> methodNames(Row row) {
    return switch (this) {
      case COUNTER, INT_VAL -> List.of(recordingMethod(row));
      case TIME_VAL -> List.of(row.startMethod(), row.stopMethod(), recordingMethod(row));
      case GAUGE -> List.of(recordingMethod(row), row.setMethod(), row.observeMethod());
    };
  }

  /** The name of the method that takes the row's amount, value, duration or delta. */
  public String recordingMethod(Row row) {
    return switch (this) {
      case COUNTER -> "count" + row.stem();
      case INT_VAL -> "record" + row.stem();
      case TIME_VAL -> "record" + row.stem() + "Nanos";
      case GAUGE -> "add" + row.stem();
    };
  }
}
