package dev.xstats.cli.analyze;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Brings each send together with its receives, in bounded memory however many there are. */
final class LinkJoin implements AutoCloseable {
  /**
   * A send or a receive.
   *
   * @param thread the index of its thread
   * @param ordinal its place among all sends and receives, from 0
   * @param payload what the user of the join wants back
   */
  record End(long link, boolean isSend, long time, int thread, long ordinal, long payload) {}

  /** Receives the sends and receives of one message link after another. */
  interface Visitor {
    /** A receive, with the number of those of the same send that are earlier. */
    void delivered(End send, End receive, long earlier);

    void neverSent(End receive);

    /** A send, after all its receives. */
    void sent(End send, long receives);
  }

  private final SpillSort<End> ends = new SpillSort<>(LinkJoin::compare, new EndCodec());
  private long count;

  void add(long link, boolean isSend, long time, int thread, long payload) {
    ends.add(new End(link, isSend, time, thread, count++, payload));
  }

  /**
   * Gives every message link to the visitor. Where one was sent twice, the earlier send gets all
   * the receives.
   */
  void visit(Visitor visitor) {
    End end = ends.next();
    while (end != null) {
      if (end.isSend()) {
        end = visitLink(end, visitor);
      } else {
        visitor.neverSent(end);
        end = ends.next();
      }
    }
  }

  /** Visits a send and its receives, and returns the first end of the next message link. */
  private @Nullable End visitLink(End send, Visitor visitor) {
    long receives = 0;
    End end = ends.next();
    for (; end != null && end.link() == send.link(); end = ends.next()) {
      if (end.isSend()) {
        visitor.sent(end, 0);
      } else {
        visitor.delivered(send, end, receives++);
      }
    }
    visitor.sent(send, receives);
    return end;
  }

  @Override
  public void close() {
    ends.close();
  }

  private static int compare(End one, End other) {
    if (one.link() != other.link()) {
      return Long.compare(one.link(), other.link());
    }
    return one.isSend() != other.isSend()
        ? Boolean.compare(other.isSend(), one.isSend())
        : Long.compare(one.time(), other.time());
  }

  private static final class EndCodec implements SpillSort.Codec<End> {
    @Override
    public void write(End end, CodedOutputStream out) throws IOException {
      out.writeFixed64NoTag(end.link());
      out.writeBoolNoTag(end.isSend());
      out.writeFixed64NoTag(end.time());
      out.writeInt32NoTag(end.thread());
      out.writeInt64NoTag(end.ordinal());
      out.writeInt64NoTag(end.payload());
    }

    @Override
    public End read(CodedInputStream in) throws IOException {
      return new End(
          in.readFixed64(),
          in.readBool(),
          in.readFixed64(),
          in.readInt32(),
          in.readInt64(),
          in.readInt64());
    }
  }
}
