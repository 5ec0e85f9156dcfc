package dev.xstats.cli.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One profile file, with its names as they were written.
 *
 * @param metadata empty unless the reader was asked for it
 * @param events null if the file has no block of user events
 */
public record ThreadProfile(
    ProfileThread thread,
    ProfileKind kind,
    Map<String, String> metadata,
    List<Row> rows,
    @Nullable List<UserEvent> events,
    DataAccesses accesses) {

  /** One function line. */
  public record Row(ProfileFunction function, CallFigures figures) {}
}
