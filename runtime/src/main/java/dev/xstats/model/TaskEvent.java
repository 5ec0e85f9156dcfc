package dev.xstats.model;

import java.util.Locale;

/** What can happen to a task, in the order of Argobots' tables. */
public enum TaskEvent {
  CREATE,
  JOIN,
  FREE,
  REVIVE,
  RUN,
  FINISH,
  CANCEL,
  YIELD,
  SUSPEND,
  RESUME;

  /** The event's name in tables and in the JSON report. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
