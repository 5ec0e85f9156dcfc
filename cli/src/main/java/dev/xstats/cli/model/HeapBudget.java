package dev.xstats.cli.model;

/** Stops the reading of a timeline that would outgrow the heap, before the JVM starts to thrash. */
public final class HeapBudget {
  private static final int OBJECT_BYTES = 128;

  private final long limit;
  private long used;

  public HeapBudget(long limit) {
    this.limit = limit;
  }

  /** A budget of half the heap. The rest is for sorting, and for the collector. */
  public static HeapBudget forThisHeap() {
    return new HeapBudget(Runtime.getRuntime().maxMemory() / 2);
  }

  /** About what an entry of a map weighs, if it holds this text. */
  public static long entryWith(String text) {
    return OBJECT_BYTES + 2L * text.length();
  }

  public void take(long bytes) {
    used += bytes;
    if (used > limit) {
      throw new BadInputException(
          "too many threads, names or open spans for this heap; raise -Xmx in JAVA_OPTS");
    }
  }

  public void giveBack(long bytes) {
    used -= bytes;
  }
}
