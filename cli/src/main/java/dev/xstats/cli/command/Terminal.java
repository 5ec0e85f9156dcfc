package dev.xstats.cli.command;

import java.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds out whether a person is watching stderr. */
final class Terminal {
  private Terminal() {}

  static boolean isOnStderr() {
    if ("dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    String toldByScript = System.getProperty("dev.xstats.cli.terminal");
    if (toldByScript != null) {
      return Boolean.parseBoolean(toldByScript);
    }
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException e) {
      return hasConsole();
    }
  }

  /**
   * Whether there is a console. That describes only stdin and stdout, so it is the last resort for
   * stderr.
   */
  @SuppressWarnings("SystemConsoleNull") // It is null when redirected, except on Java 22 to 24.
  static boolean hasConsole() {
    Console console = System.console();
    if (console == null) {
      return false;
    }
    try {
      return Boolean.TRUE.equals(Console.class.getMethod("isTerminal").invoke(console));
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
  }
}
