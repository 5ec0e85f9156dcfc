package dev.xstats.weaver;

import java.util.HashMap;
import java.util.Map;

/**
 * Names the row annotations of one class, in the same way from its source and from its class file.
 * A key holds no types, which the processor may not know yet; overloads are told apart by order.
 */
public final class MemberKeys {
  /** In place of a parameter's index, for an annotation on the method itself. */
  public static final int ON_METHOD = -1;

  private final Map<String, Integer> seen = new HashMap<>();

  /** Starts naming the annotations of a class. */
  public MemberKeys() {}

  /**
   * The key of the next annotation.
   *
   * @param rowName the name that it gives, or empty
   */
  public String next(RowKind kind, String rowName, String method, int parameter) {
    String key =
        kind.annotationName()
            + (rowName.isEmpty() ? "" : " " + rowName)
            + " on "
            + method
            + (parameter == ON_METHOD ? "" : " parameter " + parameter);
    int occurrence = seen.merge(key, 1, Integer::sum);
    return occurrence == 1 ? key : key + " overload " + occurrence;
  }

  /** The key of the entry point that records a failed call of a member. */
  public static String ofFailure(String key) {
    return key + " failed";
  }

  /** The key of the entry point that stops a member's timer when a stage completes. */
  public static String ofCompletion(String key) {
    return key + " async";
  }
}
