package dev.xstats.cli.analyze;

import dev.xstats.cli.model.ThreadProfile;
import dev.xstats.cli.model.UserEvent;
import java.util.HashMap;
import java.util.Map;

/** One thread's profile as a view shows it: each name once. */
final class MergedProfile {
  private final Map<FunctionKey, ThreadProfile.Row> rows = new HashMap<>();
  private final Map<String, UserEvent> events = new HashMap<>();

  MergedProfile(ThreadProfile profile, ProfileView view) {
    for (ThreadProfile.Row row : profile.rows()) {
      if (view.shows(row.function())) {
        rows.merge(
            new FunctionKey(row.function().slot(), view.nameOf(row.function())),
            row,
            (first, next) ->
                new ThreadProfile.Row(first.function(), first.figures().plus(next.figures())));
      }
    }
    if (profile.events() != null) {
      for (UserEvent event : profile.events()) {
        events.compute(
            view.clean(event.name()),
            (name, sum) -> (sum == null ? UserEvent.empty(name) : sum).plus(event));
      }
    }
  }

  Map<FunctionKey, ThreadProfile.Row> rows() {
    return rows;
  }

  Map<String, UserEvent> events() {
    return events;
  }

  /** The thread's largest inclusive figure, which stands for 100%. */
  double base() {
    double base = 0;
    for (ThreadProfile.Row row : rows.values()) {
      base = Math.max(base, row.figures().inclusive());
    }
    return base;
  }
}
