package dev.xstats.weaver;

/**
 * The kinds of row, for the weaver and the processor. It mirrors {@code StatKind}, which neither
 * can use, since the annotations are not on javac's processor path.
 */
public enum RowKind {
  COUNTER("Counter"),
  INT_VAL("IntVal"),
  TIME_VAL("TimeVal"),
  GAUGE("Gauge");

  private final String annotationName;

  RowKind(String annotationName) {
    this.annotationName = annotationName;
  }

  /** The simple name of the annotation that declares a row of this kind. */
  public String annotationName() {
    return annotationName;
  }
}
