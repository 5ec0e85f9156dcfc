package dev.xstats.cli.analyze;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.xstats.cli.model.CriticalPath;
import dev.xstats.cli.model.Delivery;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Follows the messages that ended waits backwards, from the thread that finished last. They are
 * sorted on disk, so only the path itself is kept.
 */
final class PathWalk implements AutoCloseable {
  private static final int MOST_MESSAGES = 500_000;

  private final SpillSort<Delivery> latestFirst =
      new SpillSort<>(
          Comparator.comparingLong(delivery -> -delivery.received()), new DeliveryCodec());

  void add(Delivery endOfAWait) {
    latestFirst.add(endOfAWait);
  }

  /**
   * The path's stretches, latest first. The earliest starts at 0, unless there are too many. There
   * are none if the last thread never waited for another.
   */
  List<CriticalPath.Stretch> walk(int lastThread, long end) {
    List<CriticalPath.Stretch> stretches = new ArrayList<>();
    int thread = lastThread;
    long time = end;
    for (Delivery next = latestFirst.next(); next != null; next = latestFirst.next()) {
      if (next.receiver() == thread && next.received() <= time && next.sender() != thread) {
        stretches.add(new CriticalPath.Stretch(thread, next.received(), time));
        if (stretches.size() > MOST_MESSAGES) {
          return stretches;
        }
        thread = next.sender();
        time = next.sent();
      }
    }
    if (!stretches.isEmpty()) {
      stretches.add(new CriticalPath.Stretch(thread, 0, time));
    }
    return stretches;
  }

  @Override
  public void close() {
    latestFirst.close();
  }

  private static final class DeliveryCodec implements SpillSort.Codec<Delivery> {
    @Override
    public void write(Delivery delivery, CodedOutputStream out) throws IOException {
      out.writeInt32NoTag(delivery.sender());
      out.writeFixed64NoTag(delivery.sent());
      out.writeInt32NoTag(delivery.receiver());
      out.writeFixed64NoTag(delivery.received());
    }

    @Override
    public Delivery read(CodedInputStream in) throws IOException {
      return new Delivery(in.readInt32(), in.readFixed64(), in.readInt32(), in.readFixed64(), 0, 0);
    }
  }
}
