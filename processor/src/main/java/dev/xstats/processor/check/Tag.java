package dev.xstats.processor.check;

import java.util.Locale;

/** The kinds of mistake. Users search for these tags, so their text does not change. */
public enum Tag {
  ASYNC("Async"),
  BUCKETS("Buckets"),
  BY("By"),
  CATEGORY("Category"),
  CLASS_CLASH("ClassClash"),
  CLASS_NAME("ClassName"),
  DUPLICATE_CATEGORY("DuplicateCategory"),
  DUPLICATE_TOTAL("DuplicateTotal"),
  EMPTY_TOTAL("EmptyTotal"),
  FORMAT("Format"),
  LIMIT("Limit"),
  MASK("Mask"),
  METHOD_CLASH("MethodClash"),
  MISSING_RUNTIME("MissingRuntime"),
  MISSING_TABLE("MissingTable"),
  NOT_CONSTANT("NotConstant"),
  NOT_ENUM("NotEnum"),
  NOT_PROCESSED("NotProcessed"),
  NOT_WOVEN("NotWoven"),
  OPTION("Option"),
  OPTIONAL("Optional"),
  OUTCOME("Outcome"),
  RATE("Rate"),
  ROW_KIND("RowKind"),
  ROW_NAME("RowName"),
  SAMPLE_EVERY("SampleEvery"),
  SIDE_EFFECT("SideEffect"),
  STALE_SOURCE("StaleSource"),
  TEXT("Text"),
  UNRESOLVED("Unresolved"),
  VALUE_TYPE("ValueType"),
  WRITE("Write");

  private final String label;

  Tag(String label) {
    this.label = label;
  }

  /** A message that starts with this tag, the same in every locale. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation would add a dependency.
  public String message(String format, Object... args) {
    return "[XStats" + label + "] " + String.format(Locale.ROOT, format, args);
  }
}
