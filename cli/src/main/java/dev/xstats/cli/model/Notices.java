package dev.xstats.cli.model;

/** Receives warnings about input that could still be read. */
@FunctionalInterface
public interface Notices {
  /** What a reader says of a timeline whose calls were timed by ticks. */
  String OF_TICKS =
      "calls were timed by XSTATS_PROFILETICK, so their times are estimates, and those that saw no"
          + " tick are not on the timeline";

  /** What a reader says of a trace or a timeline that has only the slow calls. */
  String OF_THRESHOLD =
      "XSTATS_SLOWERTHAN kept only slow spans and timers, so figures from this file are of those alone; reports and profiles count every call";

  /** What a reader says when it has several states of a ring. */
  String OF_OLDER_DUMPS =
      "read only the newest state of each ring; name an older dump to read that, or use xstats slow, which reads all";

  void add(String message);
}
