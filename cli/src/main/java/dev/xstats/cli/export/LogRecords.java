package dev.xstats.cli.export;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.xstats.cli.analyze.SpillSort;
import dev.xstats.cli.model.ProjectionsFormat;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the records of all Projections logs. They come with threads mixed and timers late, and
 * leave by processor and time, so that one log is open at a time however many there are.
 */
final class LogRecords implements AutoCloseable {
  private record Row(int pe, long micros, String lines) {}

  private final SpillSort<Row> rows = new SpillSort<>(LogRecords::compare, new RowCodec());
  private final long[] counts;
  private @Nullable Row ahead;

  LogRecords(int processors) {
    counts = new long[processors];
  }

  /** A record's line: the code and the fields. */
  static String line(long... fields) {
    StringBuilder line = new StringBuilder();
    for (long field : fields) {
      line.append(field).append(' ');
    }
    line.setCharAt(line.length() - 1, '\n');
    return line.toString();
  }

  /** Adds {@code count} records that must stay together. */
  void add(int pe, long micros, int count, String lines) {
    counts[pe] += count;
    rows.add(new Row(pe, micros, lines));
  }

  /** Writes a processor's log. They must be asked for in rising order. */
  void write(int pe, long start, long end, Writer out) throws IOException {
    out.write(ProjectionsFormat.LOG_HEADER + " " + (counts[pe] + 2) + "\n");
    out.write(line(ProjectionsFormat.BEGIN_COMPUTATION, start));
    Row row = pe == 0 ? rows.next() : ahead;
    for (; row != null && row.pe() == pe; row = rows.next()) {
      out.write(row.lines());
    }
    ahead = row;
    out.write(line(ProjectionsFormat.END_COMPUTATION, end));
  }

  @Override
  public void close() {
    rows.close();
  }

  private static int compare(Row one, Row other) {
    return one.pe() != other.pe()
        ? Integer.compare(one.pe(), other.pe())
        : Long.compare(one.micros(), other.micros());
  }

  private static final class RowCodec implements SpillSort.Codec<Row> {
    private static final int ROW_BYTES = 80;

    @Override
    public void write(Row row, CodedOutputStream out) throws IOException {
      out.writeInt32NoTag(row.pe());
      out.writeInt64NoTag(row.micros());
      out.writeStringNoTag(row.lines());
    }

    @Override
    public Row read(CodedInputStream in) throws IOException {
      return new Row(in.readInt32(), in.readInt64(), in.readString());
    }

    @Override
    public long weight(Row row) {
      return (long) ROW_BYTES + row.lines().length();
    }
  }
}
