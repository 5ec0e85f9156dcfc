package dev.xstats.cli.analyze;

import dev.xstats.cli.model.Measure;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far the figures of a run may move. Counts and sums are always judged.
 *
 * @param above the limits on a rise; of those that name a row, the last one counts
 * @param below the same for a fall
 */
public record DiffGate(
    List<Limit> above, List<Limit> below, boolean times, boolean peaks, boolean percentiles) {
  /** No limit at all. */
  public static final DiffGate NONE = new DiffGate(List.of(), List.of(), false, false, false);

  /** A percentage for a row or table, or with an empty name for all the others. */
  public record Limit(String name, BigDecimal percent) {
    boolean names(String table, String row) {
      return !name.isEmpty() && RowFilter.names(name, table, row);
    }

    /** Whether a figure may move by {@code change} from what it was. */
    boolean allows(BigInteger before, BigInteger change) {
      return new BigDecimal(change)
              .compareTo(new BigDecimal(before.abs()).multiply(percent).movePointLeft(2))
          <= 0;
    }
  }

  public boolean isOn() {
    return !above.isEmpty() || !below.isEmpty();
  }

  boolean watches(Measure measure) {
    return switch (measure) {
      case COUNT, SUM -> true;
      case TIME -> times;
      case PEAK -> peaks;
      case CURRENT -> false;
    };
  }

  static @Nullable Limit limitFor(List<Limit> limits, String table, String row) {
    Limit found = null;
    for (Limit limit : limits) {
      if (limit.names(table, row)
          || (limit.name.isEmpty() && (found == null || found.name.isEmpty()))) {
        found = limit;
      }
    }
    return found;
  }

  /** Such as "rose by more than 5%". */
  public String describeRise() {
    return describe("rose", above);
  }

  public String describeFall() {
    return describe("fell", below);
  }

  private static String describe(String verb, List<Limit> limits) {
    return verb
        + " by more than "
        + (limits.size() == 1 ? limits.get(0).percent.toPlainString() + "%" : "their limits");
  }

  /** What no figure of a run that passes has done. */
  public String describe() {
    return below.isEmpty()
        ? describeRise()
        : above.isEmpty() ? describeFall() : describeRise() + " or " + describeFall();
  }
}
