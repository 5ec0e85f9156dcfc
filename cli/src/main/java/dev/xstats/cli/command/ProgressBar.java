package dev.xstats.cli.command;

import java.io.PrintWriter;

/** One line on a terminal that shows how much of the input has been read, or other progress. */
final class ProgressBar {
  private static final int CELLS = 30;
  // A short run is over before a bar could tell anyone anything.
  private static final long MIN_TOTAL_BYTES = 4 << 20;

  private final PrintWriter terminal;
  private long total;
  private long done;
  private String shown = "";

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
    int full = percent * CELLS / 100;
    show("Reading [" + "#".repeat(full) + ".".repeat(CELLS - full) + "] " + percent + "%");
  }

  void show(String line) {
    if (!line.equals(shown)) {
      draw("\r" + line + " ".repeat(Math.max(shown.length() - line.length(), 0)));
      shown = line;
    }
  }

  /** Clears the line for other text. The next advance draws the bar again. */
  void erase() {
    if (!shown.isEmpty()) {
      draw("\r" + " ".repeat(shown.length()) + "\r");
      shown = "";
    }
  }

  private void draw(String text) {
    terminal.print(text);
    terminal.flush();
  }
}
