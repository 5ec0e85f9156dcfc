package dev.xstats.stats;

import dev.xstats.model.RowOptions;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.TableSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Where a table's rows are stored. A <i>column</i> is one counter's word or one {@link ValueState}.
 *
 * <p>Most rows are one column, whose number is the row's and which is a field of the generated
 * cell. A labelled or sampled row leaves that column unused, and has a run of columns after those
 * of all rows, which are elements of the cell's arrays: one for each part and then, if it is
 * sampled, a counter of each part's untimed calls and a value of those that chance picked. A gauge
 * has no column.
 */
public final class Layout {
  /** What a column holds, and about how many bytes that takes in a cell that is in use. */
  enum Content {
    NOTHING(0),
    COUNTER(24),
    VALUE(84),
    BUCKETS(2048);

    private final int bytes;

    Content(int bytes) {
      this.bytes = bytes;
    }
  }

  /** A cell with no column, its entry in the store, and an unanswered reset. */
  private static final int BARE_CELL_BYTES = 400;

  final TableSpec spec;
  final Selection all;
  private final Content[] contents;
  private final int[] firstColumns;

  Layout(TableSpec spec) {
    this.spec = spec;
    int rows = spec.rows().size();
    firstColumns = new int[rows];
    List<Content> columns = new ArrayList<>(Collections.nCopies(rows, Content.NOTHING));
    for (int row = 0; row < rows; row++) {
      RowSpec declared = spec.rows().get(row);
      int width = arrayColumns(declared.kind(), declared.options());
      firstColumns[row] = width == 0 ? row : columns.size();
      if (width == 0) {
        columns.set(row, contentOf(declared));
      }
      for (int i = 0; i < width; i++) {
        columns.add(
            switch (i / declared.options().parts()) {
              case 0 -> contentOf(declared);
              case 1 -> Content.COUNTER;
              default -> Content.VALUE;
            });
      }
      if (declared.options().isSampled()) {
        // Initialises its class, which a probe with no stack left would break for the program too.
        ThreadLocalRandom unused = ThreadLocalRandom.current();
      }
    }
    contents = columns.toArray(new Content[0]);
    all = Selection.of(contents, 0, contents.length);
  }

  /** How many elements of a cell's arrays a row takes; 0 if it is a field, or a gauge. */
  public static int arrayColumns(StatKind kind, RowOptions options) {
    if (kind == StatKind.GAUGE || !(options.isLabelled() || options.isSampled())) {
      return 0;
    }
    return options.parts() * (options.isSampled() ? 3 : 1);
  }

  private static Content contentOf(RowSpec row) {
    if (!row.compiledIn() || row.kind() == StatKind.GAUGE) {
      return Content.NOTHING;
    }
    if (row.kind() == StatKind.COUNTER) {
      return Content.COUNTER;
    }
    return row.options().percentiles() ? Content.BUCKETS : Content.VALUE;
  }

  /** The column of one part of a row; the part of a row with no labels is 0. */
  public int column(int row, int part) {
    return firstColumns[row] + part;
  }

  /** The column that counts the untimed calls of one part of a sampled row. */
  int untimedColumn(int row, int part) {
    return column(row, spec.rows().get(row).options().parts() + part);
  }

  /** The column of the calls of that part that chance picked. */
  int drawnColumn(int row, int part) {
    return untimedColumn(row, spec.rows().get(row).options().parts() + part);
  }

  /** Where the columns end that hold each event of a row once, from that of its part 0. */
  int endOfCounts(int row) {
    RowSpec declared = spec.rows().get(row);
    int parts = declared.kind() == StatKind.GAUGE ? 0 : declared.options().parts();
    return column(row, declared.options().isSampled() ? 2 * parts : parts);
  }

  Content content(int column) {
    return contents[column];
  }

  /** The columns of one row. */
  Selection select(int row) {
    RowSpec declared = spec.rows().get(row);
    int width = Math.max(1, arrayColumns(declared.kind(), declared.options()));
    return Selection.of(contents, firstColumns[row], firstColumns[row] + width);
  }

  /** The qualified name of the row that has a column. */
  String nameOf(int column) {
    int row = 0;
    while (select(row).from > column || select(row).to <= column) {
      row++;
    }
    return spec.name() + "." + spec.rows().get(row).name();
  }

  /** About how many bytes a cell takes. */
  long cellBytes() {
    long bytes = BARE_CELL_BYTES;
    for (Content content : contents) {
      bytes += content.bytes;
    }
    return bytes;
  }
}
