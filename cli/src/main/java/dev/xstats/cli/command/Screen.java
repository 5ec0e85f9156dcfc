package dev.xstats.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;

/** A terminal on which each frame replaces the last. A frame leaves no mode set behind it. */
record Screen(int lines, int columns) {
  private static final Screen USUAL = new Screen(24, 80);
  private static final String HOME = "\033[H";
  private static final String ERASE_LINE = "\033[K";
  private static final String ERASE_BELOW = "\033[J";

  /** Asks for the terminal's present size. */
  static Screen measure() {
    try {
      Process stty =
          new ProcessBuilder("stty", "size")
              .redirectInput(new File("/dev/tty"))
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      String size = new String(stty.getInputStream().readAllBytes(), UTF_8).strip();
      if (!size.matches("[1-9]\\d{0,4} [1-9]\\d{0,4}")) {
        return USUAL;
      }
      String[] numbers = size.split(" ", 2);
      return new Screen(Integer.parseInt(numbers[0]), Integer.parseInt(numbers[1]));
    } catch (IOException unknown) {
      return USUAL;
    }
  }

  /** How many lines a frame may have, with one left for the cursor. */
  int height() {
    return lines - 1;
  }

  /** The text and escape codes that draw these lines over the screen. */
  String drawing(String text) {
    StringBuilder drawing = new StringBuilder(HOME);
    text.lines().forEach(line -> drawing.append(ERASE_LINE).append(truncate(line)).append('\n'));
    return drawing.append(ERASE_BELOW).toString();
  }

  /**
   * Truncates a line to the screen's width between words, since a part of a figure would pass for a
   * smaller one.
   */
  private String truncate(String line) {
    if (line.length() <= columns) {
      return line;
    }
    int space = line.lastIndexOf(' ', columns);
    return line.substring(0, space < 0 ? columns : space).stripTrailing();
  }
}
