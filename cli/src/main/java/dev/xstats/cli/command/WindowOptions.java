package dev.xstats.cli.command;

import dev.xstats.cli.model.TimeWindow;
import dev.xstats.config.Values;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/** The options that pick periods of a {@code .jsonl} file. */
final class WindowOptions {
  @Option(
      names = "--since",
      paramLabel = "TIME",
      converter = BoundConverter.class,
      description =
          "Of a .jsonl file, take the periods that end after this: 2026-03-01T12:00, with Z or +01:00 unless it is local, or 10m before the file's end.")
  List<TimeWindow.Bound> since = new ArrayList<>();

  @Option(
      names = "--until",
      paramLabel = "TIME",
      converter = BoundConverter.class,
      description = "Take those that end by this time.")
  List<TimeWindow.Bound> until = new ArrayList<>();

  static final class BoundConverter implements ITypeConverter<TimeWindow.Bound> {
    private static final DateTimeFormatter MOMENT = DateTimeFormatter.ISO_DATE_TIME;

    @Override
    public TimeWindow.Bound convert(String given) {
      String text = given.strip();
      try {
        if (!text.matches("\\d{4}-.*")) {
          return new TimeWindow.Bound(Values.period(text).toMillis(), true);
        }
        TemporalAccessor time =
            MOMENT.parseBest(
                text.matches("[\\d-]+") ? text + "T00:00" : text.replace(' ', 'T'),
                ZonedDateTime::from,
                LocalDateTime::from);
        Instant instant =
            Instant.from(
                time instanceof LocalDateTime local ? local.atZone(ZoneId.systemDefault()) : time);
        return new TimeWindow.Bound(instant.toEpochMilli(), false);
      } catch (IllegalArgumentException | DateTimeParseException bad) {
        throw new TypeConversionException(
            "'"
                + given
                + "' is neither a moment, such as 2026-03-01T12:00, nor a length of time, such as 10m");
      }
    }
  }

  /** The window for one of a command's runs. An option that is given once holds for all. */
  TimeWindow forRun(int run, int runs, CommandLine command) {
    if (since.size() > runs || until.size() > runs) {
      throw new ParameterException(
          command, "--since and --until can each be given once for each run");
    }
    return new TimeWindow(pick(since, run), pick(until, run));
  }

  private static TimeWindow.@Nullable Bound pick(List<TimeWindow.Bound> bounds, int run) {
    return bounds.isEmpty() ? null : bounds.get(Math.min(run, bounds.size() - 1));
  }
}
