package dev.xstats.model;

/** What is measured for each task: times in nanoseconds, and then counts. */
public enum TaskFigure {
  EXECUTION_TIME("executionNanos"),
  DELAY("delayNanos"),
  ACTIVE_TIME("activeNanos"),
  COMPLETION_TIME("completionNanos"),
  LIFETIME("lifetimeNanos"),
  CPU_TIME("cpuNanos"),
  REVIVALS("revivals"),
  YIELDS("yields"),
  SUSPENSIONS("suspensions"),
  WORKER_CHANGES("workerChanges");

  private final String key;

  TaskFigure(String key) {
    this.key = key;
  }

  /** The figure's name in the JSON report. */
  public String key() {
    return key;
  }

  /** Whether the figure is a time rather than a count. */
  public boolean isTime() {
    return compareTo(CPU_TIME) <= 0;
  }
}
