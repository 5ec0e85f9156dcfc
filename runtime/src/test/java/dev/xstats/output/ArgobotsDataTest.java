package dev.xstats.output;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xstats.model.TaskFigure;
import dev.xstats.model.TaskReading;
import dev.xstats.model.TaskSpread;
import dev.xstats.model.WorkerReading;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the task profiler's tables with what Argobots printed for one run. */
class ArgobotsDataTest {
  private static List<String> lines(String name) throws IOException {
    Path data = Path.of("../../shared/data/argobots").toAbsolutePath().normalize();
    assumeTrue(Files.isDirectory(data), "the output of Argobots is not at " + data);
    return Files.readAllLines(data.resolve("two-streams").resolve(name));
  }

  /** The cells of each row, without the heading lines. */
  private static List<List<Double>> cells(String view) throws IOException {
    return lines(view + ".csv").stream()
        .filter(line -> !line.startsWith(","))
        .map(line -> Stream.of(line.split(", ", -1)).skip(1).map(Double::valueOf).toList())
        .toList();
  }

  /** The run's raw figures, with each cycle of its clock taken for a nanosecond. */
  private static TaskReading reading() throws IOException {
    List<List<Double>> raw = cells("raw");
    List<WorkerReading> columns = new ArrayList<>();
    for (int column : List.of(0, 1, 2)) {
      List<Long> its = raw.stream().limit(14).map(row -> row.get(column).longValue()).toList();
      columns.add(new WorkerReading("", its.subList(0, 10), its.subList(10, 14)));
    }
    Map<TaskFigure, TaskSpread> perTask = new EnumMap<>(TaskFigure.class);
    int next = 14;
    for (TaskFigure figure : TaskFigure.values()) {
      if (figure != TaskFigure.CPU_TIME) {
        List<Double> row = raw.get(next++);
        long tasks = row.get(1) == 0 ? 1 : Math.round(row.get(0) / row.get(1));
        BigInteger sum = BigInteger.valueOf(row.get(0).longValue());
        perTask.put(
            figure, new TaskSpread(tasks, sum, row.get(2).longValue(), row.get(3).longValue()));
      }
    }
    long period = columns.get(0).levelNanos().get(0);
    return new TaskReading(
        "", true, false, period, columns.subList(0, 2), columns.get(2), perTask, 0, 0);
  }

  private static List<TaskTable> ours(String view) throws IOException {
    return view.equals("raw") ? TaskTables.raw(reading()) : TaskTables.summary(reading());
  }

  /** The labels, headings and scales are ours; only the cells are the run's. */
  @ParameterizedTest
  @ValueSource(strings = {"raw", "summary"})
  void thePrintersGiveTheSameBytes(String view) throws IOException {
    var theirs = cells(view).iterator();
    List<String> csv = new ArrayList<>();
    List<String> fancy = new ArrayList<>();
    for (TaskTable table : ours(view)) {
      List<TaskTable.Row> rows = new ArrayList<>();
      for (TaskTable.Row row : table.rows()) {
        rows.add(
            new TaskTable.Row(
                row.label().replace("(approx.) [s]", "(approx.) [HW cycles]"),
                theirs.next().stream().map(OptionalDouble::of).toList()));
      }
      TaskTable fed = new TaskTable(table.headings(), table.sharedFrom(), rows);
      csv.addAll(fed.asCsv());
      fancy.addAll(fed.asFancy());
    }
    assertThat(csv).isEqualTo(lines(view + ".csv"));
    assertThat(fancy).isEqualTo(lines(view + ".fancy.txt"));
  }

  @Test
  void theSummaryFollowsFromTheRawFigures() throws IOException {
    List<List<Double>> summary = cells("summary");
    double theirSeconds = summary.get(5).get(0) / summary.get(6).get(0);
    double scale = theirSeconds * 1e9 / reading().periodNanos();
    var theirs = summary.iterator();
    for (TaskTable table : ours("summary")) {
      for (TaskTable.Row row : table.rows()) {
        String label = row.label();
        double factor = label.endsWith("[s]") ? scale : label.endsWith("[/s]") ? 1 / scale : 1;
        var expected = theirs.next().iterator();
        for (OptionalDouble cell : row.cells()) {
          // Argobots cuts a mean to whole cycles, of 0.39 ns.
          assertWithMessage(label)
              .that(cell.orElseThrow() * factor)
              .isWithin(5e-10)
              .of(expected.next());
        }
      }
    }
  }

  @Test
  void everyFancyNumberHolds() throws IOException {
    List<String> lines = lines("fancy-numbers.tsv");
    assertThat(lines).isNotEmpty();
    for (String line : lines) {
      String text = line.substring(0, line.indexOf('\t'));
      double value = Double.parseDouble(text);
      int digit = FancyNumbers.digitOf(value);
      assertThat(text + "\t" + digit + "\t" + FancyNumbers.fancy(value, digit)).isEqualTo(line);
    }
  }
}
