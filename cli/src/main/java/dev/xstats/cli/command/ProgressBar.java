package dev.xstats.cli.command;

import java.io.PrintWriter;

/** One line on a terminal that shows how much of the input has been read. */
final class ProgressBar {
  private static final int CELLS = 30;
  // A short run is over before a bar could tell anyone anything.
  private static final long MIN_TOTAL_BYTES = 4 << 20;

  private final PrintWriter terminal;
  private long total;
  private long done;
  private int shownPercent = -1;
  private int shownWidth;

  ProgressBar(PrintWriter terminal) {
    this.terminal = terminal;
  }

  void start(long totalBytes) {
    total = totalBytes;
    done = 0;
  }

  void advance(long bytes) {
    if (total < MIN_TOTAL_BYTES) {
      return;
    }
    done += bytes;
    int percent = (int) Math.min(100, done * 100 / total);
    if (percent != shownPercent) {
      int full = percent * CELLS / 100;
      String bar = "Reading [" + "#".repeat(full) + ".".repeat(CELLS - full) + "] " + percent + "%";
      draw("\r" + bar);
      shownPercent = percent;
      shownWidth = bar.length();
    }
  }

  /** Clears the line for other text. The next advance draws the bar again. */
  void erase() {
    if (shownPercent >= 0) {
      draw("\r" + " ".repeat(shownWidth) + "\r");
      shownPercent = -1;
    }
  }

  private void draw(String text) {
    terminal.print(text);
    terminal.flush();
  }
}
