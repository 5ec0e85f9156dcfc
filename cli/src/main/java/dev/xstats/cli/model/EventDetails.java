package dev.xstats.cli.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an event carries besides its time and name.
 *
 * @param continued whether a span is the rest of the last one of its name, which the writer had to
 *     split. Only this is given to a listener that does not want details
 */
public record EventDetails(
    List<String> categories,
    @Nullable Position position,
    List<Argument> arguments,
    boolean continued) {
  public static final EventDetails NONE = new EventDetails(List.of(), null, List.of(), false);
  public static final EventDetails CONTINUATION =
      new EventDetails(List.of(), null, List.of(), true);

  /** A named {@code Long}, {@code Double} or {@code String}. */
  public record Argument(String name, Object value) {}
}
