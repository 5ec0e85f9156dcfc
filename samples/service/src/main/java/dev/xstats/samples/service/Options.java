package dev.xstats.samples.service;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/** The service's command line. */
record Options(int port, int loadSeconds, boolean hasMetrics) {
  static final String USAGE =
      """
      Usage: java -jar service.jar [--port N] [--load SECONDS] [--no-metrics]
        --port N        listen on this port of 127.0.0.1 (8080); 0 takes a free one
        --load SECONDS  send itself requests for so long
        --no-metrics    have no /metrics page, which leaves statistics off""";

  private static final int LAST_PORT = 65_535;
  private static final int LONGEST_LOAD = 86_400;

  /** Throws {@code IllegalArgumentException} with what is wrong. */
  static Options parse(String... args) {
    Queue<String> words = new ArrayDeque<>(List.of(args));
    int port = 8080;
    int loadSeconds = 0;
    boolean hasMetrics = true;
    while (!words.isEmpty()) {
      String option = words.remove();
      switch (option) {
        case "--port" -> port = number(option, words, LAST_PORT);
        case "--load" -> loadSeconds = number(option, words, LONGEST_LOAD);
        case "--no-metrics" -> hasMetrics = false;
        default -> throw new IllegalArgumentException("There is no option " + option);
      }
    }
    return new Options(port, loadSeconds, hasMetrics);
  }

  private static int number(String option, Queue<String> words, int most) {
    String word = words.isEmpty() ? "" : words.remove();
    if (!word.matches("\\d{1,9}") || Integer.parseInt(word) > most) {
      throw new IllegalArgumentException(option + " takes a number from 0 to " + most);
    }
    return Integer.parseInt(word);
  }
}
