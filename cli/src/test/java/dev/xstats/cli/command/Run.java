package dev.xstats.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One in-process run of the command line. */
record Run(int status, String out, String err) {
  static Run xstats(Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Main.run(out, err, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Runs {@code trace} with options that are split at spaces. */
  static Run trace(String options, Object... inputs) {
    return withWords("trace " + options, inputs);
  }

  /** Runs {@code pprof} with options that are split at spaces. */
  static Run pprof(String options, Object... inputs) {
    return withWords("pprof " + options, inputs);
  }

  private static Run withWords(String text, Object... inputs) {
    Stream<String> words = Arrays.stream(text.split(" +"));
    return xstats(Stream.concat(words, Arrays.stream(inputs)).toArray());
  }

  /** The report's rows without headings, with one space between cells. */
  List<String> rows() {
    return out.lines()
        .filter(line -> !line.matches("|NONE|=+\\s*|SOURCE .*|.* REPORT:"))
        .map(line -> line.strip().replaceAll(" +", " "))
        .toList();
  }
}
