package dev.xstats.cli.analyze;

import dev.xstats.cli.model.CallFigures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The rows of one thread or of a summary, in some order.
 *
 * <p>In pprof a thread's table has a row of zeros for each function that only other files have,
 * which is not printed but takes up a place under a limit. Holding those rows would cost files
 * times functions, so their places are computed.
 */
public final class FunctionTable {
  private static final FunctionRow ABSENT = FunctionRow.unlisted("", CallFigures.ZERO);

  /** The rows within a limit that have calls, and the sum of those beyond it. */
  public record Top(List<FunctionRow> rows, FunctionRow others) {}

  private final List<FunctionRow> rows;
  private final int absentRows;
  private final double base;
  private final Comparator<FunctionRow> sortsSoFar;

  /** Takes rows in the order of their indexes, out of {@code functions} in all files. */
  FunctionTable(List<FunctionRow> rows, int functions, double base) {
    this(rows, functions - rows.size(), base, Comparator.comparingInt(row -> 0));
  }

  private FunctionTable(
      List<FunctionRow> rows, int absentRows, double base, Comparator<FunctionRow> sortsSoFar) {
    this.rows = rows;
    this.absentRows = absentRows;
    this.base = base;
    this.sortsSoFar = sortsSoFar;
  }

  public List<FunctionRow> rows() {
    return rows;
  }

  /**
   * The figure that stands for 100%: a thread's largest inclusive figure, or the summary of those.
   */
  public double base() {
    return base;
  }

  /** Sorts the rows. Those that tie keep the order that they have now. */
  public FunctionTable sorted(FunctionOrder order) {
    List<FunctionRow> sorted = new ArrayList<>(rows);
    sorted.sort(order);
    return new FunctionTable(sorted, absentRows, base, order.thenComparing(sortsSoFar));
  }

  /** Turns a total into a mean, whose calls deviate as much as the total's. */
  public FunctionTable dividedBy(int files) {
    List<FunctionRow> divided = new ArrayList<>();
    for (FunctionRow row : rows) {
      divided.add(
          new FunctionRow(
              row.index(), row.function(), row.figures().dividedBy(files), row.deviation()));
    }
    return new FunctionTable(divided, absentRows, base / files, sortsSoFar);
  }

  public Top top(int limit) {
    int[] indexes = rows.stream().mapToInt(FunctionRow::index).sorted().toArray();
    int within = 0;
    while (within < rows.size() && within + absentBefore(rows.get(within), indexes) < limit) {
      within++;
    }
    return new Top(
        rows.subList(0, within).stream().filter(row -> row.figures().calls() > 0).toList(),
        FunctionRow.others(rows.subList(within, rows.size())));
  }

  private int absentBefore(FunctionRow row, int[] indexes) {
    int side = sortsSoFar.compare(row, ABSENT);
    if (side == 0) {
      return row.index() - Arrays.binarySearch(indexes, row.index());
    }
    return side < 0 ? 0 : absentRows;
  }
}
