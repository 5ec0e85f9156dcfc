package dev.xstats.cli.analyze;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.xstats.cli.model.BadInputException;
import java.io.IOException;
import java.util.Comparator;

/**
 * Tells each send and receive of its other ends, in the order of the files and in bounded memory:
 * they are sorted by link to be joined, and then sorted back.
 */
public final class LinkPlan {
  /** Stands for a thread or span that does not exist. */
  public static final int NONE = -1;

  /**
   * The most arrows from one send, which keeps its packet small. Later receives share the first
   * arrow.
   */
  private static final int MAX_ARROWS = 100_000;

  /** The first flow id that no message link can have, since links begin with a rank. */
  private static final long FIRST_SPARE_ID = 1L << 62;

  /**
   * A send or a receive.
   *
   * @param count of a send, its receives; of a receive, those of the same send before it
   * @param spareIds the first of the flow ids for the second and later receives
   * @param sender the index of the sending thread, or {@link #NONE}
   * @param serial the number of that thread's earlier sends
   * @param bytes at most the largest int
   */
  public record Step(
      long ordinal,
      long link,
      long count,
      long spareIds,
      int sender,
      int serial,
      int bytes,
      int receivingSpan) {

    /** How many arrows start at this send: one even if it was never received. */
    public int arrows() {
      return (int) Math.max(1, Math.min(MAX_ARROWS, count));
    }

    /**
     * The flow id of one receive. Events that share an id are drawn as a chain, so each receive
     * needs its own.
     */
    public long flowId(long receive) {
      return receive == 0 || receive >= MAX_ARROWS ? link : spareIds + receive - 1;
    }
  }

  private final LinkJoin ends = new LinkJoin();
  private final SpillSort<Step> steps =
      new SpillSort<>(Comparator.comparingLong(Step::ordinal), new StepCodec());

  LinkPlan() {}

  void addSend(long link, long time, int thread, int serial, long bytes) {
    long payload = (long) serial << Integer.SIZE | Math.min(bytes, Integer.MAX_VALUE);
    ends.add(link, true, time, thread, payload);
  }

  void addReceive(long link, long time, int thread, int span) {
    ends.add(link, false, time, thread, span);
  }

  SkewTally join() {
    Planner planner = new Planner();
    ends.visit(planner);
    ends.close();
    return planner.skew;
  }

  Step next(long link) {
    Step step = steps.next();
    if (step == null || step.link() != link) {
      throw new BadInputException("the input changed while it was being converted");
    }
    return step;
  }

  void close() {
    ends.close();
    steps.close();
  }

  private final class Planner implements LinkJoin.Visitor {
    final SkewTally skew = new SkewTally();
    private long spareIds = FIRST_SPARE_ID;
    private int firstSpan;

    @Override
    public void delivered(LinkJoin.End send, LinkJoin.End receive, long earlier) {
      skew.add(send, receive);
      firstSpan = earlier == 0 ? (int) receive.payload() : firstSpan;
      steps.add(step(receive, send, earlier, NONE));
    }

    @Override
    public void neverSent(LinkJoin.End receive) {
      steps.add(new Step(receive.ordinal(), receive.link(), 0, 0, NONE, NONE, 0, NONE));
    }

    @Override
    public void sent(LinkJoin.End send, long receives) {
      Step step = step(send, send, receives, receives == 0 ? NONE : firstSpan);
      steps.add(step);
      spareIds += step.arrows() - 1;
    }

    private Step step(LinkJoin.End end, LinkJoin.End send, long count, int span) {
      int serial = (int) (send.payload() >> Integer.SIZE);
      int bytes = (int) send.payload();
      return new Step(
          end.ordinal(), end.link(), count, spareIds, send.thread(), serial, bytes, span);
    }
  }

  private static final class StepCodec implements SpillSort.Codec<Step> {
    @Override
    public void write(Step step, CodedOutputStream out) throws IOException {
      out.writeInt64NoTag(step.ordinal());
      out.writeFixed64NoTag(step.link());
      out.writeInt64NoTag(step.count());
      out.writeFixed64NoTag(step.spareIds());
      out.writeSInt32NoTag(step.sender());
      out.writeSInt32NoTag(step.serial());
      out.writeSInt32NoTag(step.bytes());
      out.writeSInt32NoTag(step.receivingSpan());
    }

    @Override
    public Step read(CodedInputStream in) throws IOException {
      return new Step(
          in.readInt64(),
          in.readFixed64(),
          in.readInt64(),
          in.readFixed64(),
          in.readSInt32(),
          in.readSInt32(),
          in.readSInt32(),
          in.readSInt32());
    }
  }
}
