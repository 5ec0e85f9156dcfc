package dev.xstats.format;

import dev.xstats.config.Job;
import dev.xstats.model.SettingValue;
import dev.xstats.text.Columns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The lines that open and close a run. */
public final class Banner {
  private static final int CLOCK_SAMPLES = 1000;

  private Banner() {}

  /** The opening lines, with one line for each entry of {@code settings}. */
  public static String start(LineShapes shapes, Job job, Map<String, String> settings) {
    String command = System.getProperty("sun.java.command", "java");
    String program = command.split(" ", 2)[0];
    List<String> lines = new ArrayList<>();
    lines.add(
        "Program "
            + program
            + " (pid="
            + ProcessHandle.current().pid()
            + ") starting on "
            + hostName()
            + " at: "
            + date(LocalDateTime.now(ZoneId.systemDefault())));
    lines.add("Command-line: " + command);
    lines.add("JVM: " + System.getProperty("java.vm.name") + " " + Runtime.version());
    lines.add("Job rank: " + job.rank());
    lines.add("Job size: " + job.size());
    lines.add("Processors: " + Runtime.getRuntime().availableProcessors());
    lines.add("Maximum heap: " + Runtime.getRuntime().maxMemory());
    settings.forEach((name, value) -> lines.add("XSTATS_" + name + ": " + value));
    lines.add(clockLine());
    return lines.stream().map(shapes::plain).collect(Collectors.joining());
  }

  /** A setting as {@code PRINTENV} shows it. With a colon, it would pass for a trace's banner. */
  public static String setting(SettingValue setting) {
    String source = setting.source().name().toLowerCase(Locale.ROOT);
    return setting.name() + " = " + setting.shown() + " (" + source + ")";
  }

  /** The process of this machine that a file's opening line names, if it is alive. */
  public static Optional<ProcessHandle> processOnThisHost(String start) {
    Matcher line =
        Pattern.compile("\\d+> Program .* \\(pid=(\\d{1,18})\\) starting on (.*) at: ")
            .matcher(start);
    return line.lookingAt() && line.group(2).equals(hostName())
        ? ProcessHandle.of(Long.parseLong(line.group(1)))
        : Optional.empty();
  }

  /** The line before the last summary. */
  public static String end(LineShapes shapes) {
    return shapes.plain(
        "Total application run time: "
            + Columns.right(Columns.seconds(shapes.sinceStart(System.nanoTime())), 10)
            + "s");
  }

  /** As C prints a date. A date formatter would load locale data, which slows start-up. */
  static String date(LocalDateTime time) {
    return abbreviate(time.getDayOfWeek())
        + " "
        + abbreviate(time.getMonth())
        + " "
        + Columns.right(Integer.toString(time.getDayOfMonth()), 2)
        + " "
        + twoDigits(time.getHour())
        + ":"
        + twoDigits(time.getMinute())
        + ":"
        + twoDigits(time.getSecond())
        + " "
        + time.getYear();
  }

  private static String abbreviate(Enum<?> name) {
    return name.name().charAt(0) + name.name().substring(1, 3).toLowerCase(Locale.ROOT);
  }

  private static String twoDigits(int number) {
    return Integer.toString(100 + number).substring(1);
  }

  /** {@code InetAddress} would ask DNS, which can hold the program up for seconds. */
  private static String hostName() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    } catch (IOException notLinux) {
      Map<String, String> environment = System.getenv();
      return environment.getOrDefault(
          "HOSTNAME", environment.getOrDefault("COMPUTERNAME", "localhost"));
    }
  }

  private static String clockLine() {
    long first = System.nanoTime();
    long previous = first;
    long granularity = Long.MAX_VALUE;
    for (int sample = 0; sample < CLOCK_SAMPLES; sample++) {
      long now = System.nanoTime();
      if (now > previous) {
        granularity = Math.min(granularity, now - previous);
      }
      previous = now;
    }
    // A clock that never ticked in that time is coarser than we can tell.
    String step = granularity == Long.MAX_VALUE ? "?" : Columns.micros(granularity);
    return "Timer granularity: ~ "
        + step
        + " us, overhead: ~ "
        + Columns.micros((previous - first) / CLOCK_SAMPLES)
        + " us";
  }
}
