package dev.xstats.cli.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options of a running JVM, from every place that it takes them, in the order it does. */
final class JvmOptions {
  private static final Pattern FILE = Pattern.compile("(?:@|-XX:VMOptionsFile=|-XX:Flags=)(.+)");
  private static final Pattern ATTACH = Pattern.compile("(?:-XX:)?([+-])DisableAttachMechanism");
  private static final int LARGEST_FILE = 1 << 20;

  private final Path process;
  private final List<String> options = new ArrayList<>();

  private JvmOptions(Path process) {
    this.process = process;
  }

  /** Reads them, given the process's folder in {@code /proc}. */
  static JvmOptions of(Path process) throws IOException {
    JvmOptions all = new JvmOptions(process);
    List<String> environment = all.entriesOf("environ");
    all.addVariable("JAVA_TOOL_OPTIONS", environment);
    all.addVariable("JDK_JAVA_OPTIONS", environment);
    all.entriesOf("cmdline").forEach(all::add);
    all.addVariable("_JAVA_OPTIONS", environment);
    return all;
  }

  private List<String> entriesOf(String file) throws IOException {
    return List.of(Files.readString(process.resolve(file), ISO_8859_1).split("\0", -1));
  }

  private void addVariable(String name, List<String> environment) {
    environment.stream()
        .filter(entry -> entry.startsWith(name + "="))
        .forEach(entry -> wordsOf(entry.substring(name.length() + 1)).forEach(this::add));
  }

  private static List<String> wordsOf(String text) {
    return List.of(text.split("[\\s'\"]+", -1));
  }

  private void add(String option) {
    options.add(option);
    Matcher named = FILE.matcher(option);
    try {
      if (named.matches()) {
        String name = named.group(1);
        Path file = process.resolve(name.startsWith("/") ? "root" + name : "cwd/" + name);
        if (Files.isRegularFile(file) && Files.size(file) <= LARGEST_FILE) {
          options.addAll(wordsOf(Files.readString(file, ISO_8859_1).replaceAll("#.*", "")));
        }
      }
    } catch (IOException | InvalidPathException notAFileOfOptions) {
      // It may be an argument of the program.
    }
  }

  /** Whether the last word on it switches attaching off. */
  boolean disableAttach() {
    return options.stream()
        .map(ATTACH::matcher)
        .filter(Matcher::matches)
        .reduce((earlier, later) -> later)
        .filter(last -> last.group(1).equals("+"))
        .isPresent();
  }
}
