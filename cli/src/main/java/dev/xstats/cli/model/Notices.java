package dev.xstats.cli.model;

/** Receives warnings about input that could still be read. */
@FunctionalInterface
public interface Notices {
  /** What a reader says of a timeline whose calls were timed by ticks. */
  String OF_TICKS =
      "calls were timed by XSTATS_PROFILETICK, so their times are estimates, and those that saw no"
          + " tick are not on the timeline";

  void add(String message);
}
