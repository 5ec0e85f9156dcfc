package dev.xstats.cli.analyze;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.xstats.cli.read.IoErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Sorts any number of rows in a fixed part of the heap, through sorted runs in a temporary file.
 * Equal rows keep their order. All rows are added, and then all are taken.
 */
public final class SpillSort<T> implements AutoCloseable {
  /** How rows are stored. */
  public interface Codec<T> {
    void write(T row, CodedOutputStream out) throws IOException;

    T read(CodedInputStream in) throws IOException;

    /** About how many bytes of heap the row takes. */
    default long weight(T row) {
      return 64;
    }
  }

  /**
   * The largest sorted run. Longer runs sort more slowly than they merge, since they leave the
   * processor's caches.
   */
  private static final long MAX_RUN_BYTES = 8 << 20;

  private static final int SHARES_OF_HEAP = 32;
  private static final int BUFFER_BYTES = 8 << 10;

  private final Comparator<T> order;
  private final Codec<T> codec;
  private final long runBytes;
  private final List<T> rows = new ArrayList<>();
  private final List<Run> runs = new ArrayList<>();
  private final PriorityQueue<Head> heads = new PriorityQueue<>();
  private @Nullable FileChannel file;
  private @Nullable Iterator<T> unspilled;
  private @Nullable Head least;
  private long weight;

  public SpillSort(Comparator<T> order, Codec<T> codec) {
    this(order, codec, Math.min(MAX_RUN_BYTES, Runtime.getRuntime().maxMemory() / SHARES_OF_HEAP));
  }

  SpillSort(Comparator<T> order, Codec<T> codec, long runBytes) {
    this.order = order;
    this.codec = codec;
    this.runBytes = runBytes;
  }

  public void add(T row) {
    rows.add(row);
    weight += codec.weight(row);
    if (weight >= runBytes) {
      spill();
    }
  }

  /** The least row that has not been taken, or null. */
  public @Nullable T next() {
    if (unspilled == null) {
      if (!runs.isEmpty()) {
        spill();
      }
      rows.sort(order);
      unspilled = rows.iterator();
      runs.forEach(run -> heads.add(new Head(run, run.take())));
    }
    return unspilled.hasNext() ? unspilled.next() : merged();
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failed(e);
    }
  }

  /**
   * The next row of the merge. Rows come nearly sorted, so the run that gave the last one stays out
   * of the queue.
   */
  private @Nullable T merged() {
    if (least != null && least.run.rowsLeft > 0) {
      least.row = least.run.take();
      Head rival = heads.peek();
      if (rival == null || least.compareTo(rival) < 0) {
        return least.row;
      }
      heads.add(least);
    }
    least = heads.poll();
    return least == null ? null : least.row;
  }

  private void spill() {
    if (rows.isEmpty()) {
      return;
    }
    rows.sort(order);
    try {
      if (file == null) {
        file =
            FileChannel.open(
                Files.createTempFile("xstats", ".sort"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      runs.add(new Run(file, file.position(), rows.size()));
      CodedOutputStream out =
          CodedOutputStream.newInstance(Channels.newOutputStream(file), 8 * BUFFER_BYTES);
      for (T row : rows) {
        codec.write(row, out);
      }
      out.flush();
    } catch (IOException e) {
      throw failed(e);
    }
    rows.clear();
    weight = 0;
  }

  private static RuntimeException failed(IOException e) {
    String folder = System.getProperty("java.io.tmpdir");
    return IoErrors.at("cannot sort in " + folder + " (java.io.tmpdir)", e);
  }

  private final class Head implements Comparable<Head> {
    final Run run;
    T row;

    Head(Run run, T row) {
      this.run = run;
      this.row = row;
    }

    @Override
    public int compareTo(Head other) {
      int byRow = order.compare(row, other.row);
      return byRow != 0 ? byRow : Long.compare(run.start, other.run.start);
    }
  }

  /** A sorted part of the file, read at a position of its own. */
  private final class Run extends InputStream {
    private final FileChannel channel;
    private final long start;
    private long position;
    private int rowsLeft;
    private @Nullable CodedInputStream in;

    Run(FileChannel channel, long start, int rows) {
      this.channel = channel;
      this.start = start;
      this.position = start;
      this.rowsLeft = rows;
    }

    T take() {
      if (in == null) {
        in = CodedInputStream.newInstance(this, BUFFER_BYTES);
      }
      rowsLeft--;
      try {
        return codec.read(in);
      } catch (IOException e) {
        throw failed(e);
      }
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count = channel.read(ByteBuffer.wrap(into, offset, length), position);
      position += Math.max(count, 0);
      return count;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }
  }
}
