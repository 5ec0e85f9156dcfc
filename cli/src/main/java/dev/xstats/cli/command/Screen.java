package dev.xstats.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;

/** A terminal on which each frame replaces the last. A frame leaves no mode set behind it. */
final class Screen {
  private static final int USUAL_HEIGHT = 24;
  private static final String HOME = "\033[H";
  private static final String CUT_LONG_LINES = "\033[?7l";
  private static final String WRAP_LONG_LINES = "\033[?7h";
  private static final String ERASE_LINE = "\033[K";
  private static final String ERASE_BELOW = "\033[J";

  private Screen() {}

  /** How many lines a frame may have now, with one left for the cursor. */
  static int height() {
    try {
      Process stty =
          new ProcessBuilder("stty", "size")
              .redirectInput(new File("/dev/tty"))
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      String size = new String(stty.getInputStream().readAllBytes(), UTF_8);
      int lines = Integer.parseInt(size.split(" ", 2)[0]);
      return (lines > 0 ? lines : USUAL_HEIGHT) - 1;
    } catch (IOException | NumberFormatException unknown) {
      return USUAL_HEIGHT - 1;
    }
  }

  /** What draws these lines over the screen. */
  static String drawing(String text) {
    StringBuilder drawing = new StringBuilder(HOME).append(CUT_LONG_LINES);
    text.lines().forEach(line -> drawing.append(ERASE_LINE).append(line).append('\n'));
    return drawing.append(ERASE_BELOW).append(WRAP_LONG_LINES).toString();
  }
}
