package dev.xstats.cli.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an event carries besides its time and name.
 *
 * @param continued whether a span is the rest of the last one of its name, which the writer had to
 *     split. A listener that does not want details gets this, and the arguments of spans and notes
 * @param cpuNanos the thread's CPU time at a begin or an end; negative if it is not known
 */
public record EventDetails(
    List<String> categories,
    @Nullable Position position,
    List<Argument> arguments,
    boolean continued,
    long cpuNanos) {
  public static final EventDetails NONE = new EventDetails(List.of(), null, List.of(), false, -1);
  public static final EventDetails CONTINUATION =
      new EventDetails(List.of(), null, List.of(), true, -1);

  /** The value of an argument, or null. */
  public @Nullable Object find(String name) {
    return arguments.stream()
        .filter(each -> each.name.equals(name))
        .map(Argument::value)
        .findFirst()
        .orElse(null);
  }

  /** A named {@code Long}, {@code Double} or {@code String}. */
  public record Argument(String name, Object value) {}
}
