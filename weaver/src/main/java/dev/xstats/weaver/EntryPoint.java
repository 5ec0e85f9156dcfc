package dev.xstats.weaver;

import java.util.Map;

/**
 * The method that woven code calls in place of a probe. It is in the table's nested class {@code
 * XStatsLink}, and also takes a file and a line. The other components are the elements of its
 * {@code Probe} annotation.
 */
public record EntryPoint(
    String name,
    String descriptor,
    boolean compiledOut,
    String lettersOut,
    String member,
    int unstopped) {

  /** Makes an entry point from the elements that its {@code Probe} annotation gives. */
  public static EntryPoint of(String name, String descriptor, Map<String, Object> elements) {
    return new EntryPoint(
        name,
        descriptor,
        (Boolean) elements.getOrDefault("compiledOut", false),
        (String) elements.getOrDefault("lettersOut", ""),
        (String) elements.getOrDefault("member", ""),
        (Integer) elements.getOrDefault("unstopped", -1));
  }
}
