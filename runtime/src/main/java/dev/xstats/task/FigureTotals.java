package dev.xstats.task;

import dev.xstats.model.TaskFigure;
import dev.xstats.model.TaskSpread;
import java.math.BigInteger;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;

/**
 * The count, sum and extremes of each {@link TaskFigure}, in the last {@link #SIZE} slots of an
 * array. A sum has two words: a million tasks that wait for three hours pass what one can hold.
 */
@SuppressWarnings("EnumOrdinal") // The slots are in the enum's order.
final class FigureTotals {
  private static final int COUNT = 0;
  private static final int SUM_LOW = 1;
  private static final int SUM_HIGH = 2;
  private static final int MIN = 3;
  private static final int MAX = 4;
  private static final int WIDTH = 5;
  private static final TaskFigure[] FIGURES = TaskFigure.values();

  static final int SIZE = WIDTH * FIGURES.length;

  private FigureTotals() {}

  private static int placeOf(long[] slots, TaskFigure figure) {
    return slots.length - SIZE + WIDTH * figure.ordinal();
  }

  /** Adds one task's value; a negative one counts as 0. */
  static void add(long[] slots, TaskFigure figure, long value) {
    long amount = Math.max(0, value);
    add(slots, placeOf(slots, figure), 1, amount, amount, amount);
  }

  /** Adds the same small value for many tasks. */
  static void addEach(long[] slots, TaskFigure figure, int value, long tasks) {
    if (tasks > 0) {
      add(slots, placeOf(slots, figure), tasks, tasks * value, value, value);
    }
  }

  static void addAll(long[] slots, long[] others) {
    for (TaskFigure figure : FIGURES) {
      int to = placeOf(slots, figure);
      int at = placeOf(others, figure);
      if (others[at + COUNT] > 0) {
        add(
            slots,
            to,
            others[at + COUNT],
            others[at + SUM_LOW],
            others[at + MIN],
            others[at + MAX]);
        slots[to + SUM_HIGH] += others[at + SUM_HIGH];
      }
    }
  }

  private static void add(long[] slots, int at, long count, long sum, long min, long max) {
    if (min < slots[at + MIN] || slots[at + COUNT] == 0) {
      slots[at + MIN] = min;
    }
    if (max > slots[at + MAX]) {
      slots[at + MAX] = max;
    }
    slots[at + COUNT] += count;
    long low = slots[at + SUM_LOW] + sum;
    if (low < 0) {
      slots[at + SUM_HIGH]++;
    }
    slots[at + SUM_LOW] = low & Long.MAX_VALUE;
  }

  static Map<TaskFigure, TaskSpread> read(long[] slots) {
    Map<TaskFigure, TaskSpread> known = new EnumMap<>(TaskFigure.class);
    for (TaskFigure figure : FIGURES) {
      int at = placeOf(slots, figure);
      if (slots[at + COUNT] > 0) {
        BigInteger sum =
            BigInteger.valueOf(slots[at + SUM_HIGH])
                .shiftLeft(Long.SIZE - 1)
                .add(BigInteger.valueOf(slots[at + SUM_LOW]));
        known.put(figure, new TaskSpread(slots[at + COUNT], sum, slots[at + MIN], slots[at + MAX]));
      }
    }
    return Collections.unmodifiableMap(known);
  }
}
