package dev.xstats.event;

/** A task's run that is on the timeline. */
public final class TaskSpan extends Span {
  int name;
  int callDepth;

  TaskSpan() {}

  /** How many calls were open when it began. */
  public int callDepth() {
    return callDepth;
  }
}
