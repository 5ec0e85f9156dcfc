package dev.xstats.event;

import dev.xstats.host.FailureWarning;
import java.util.concurrent.atomic.AtomicLong;

/** A sink, with what the pipeline knows of its health. */
public final class AttachedSink {
  final Sink sink;
  final FailureWarning failed;

  /** How many events had missed the buffers when this sink was added. */
  volatile long unbufferedBefore;

  /** The events that this sink did not get, apart from those that no sink got. */
  final AtomicLong lost = new AtomicLong();

  /** Set while a call to the sink has been given up on and has not returned. */
  volatile boolean stuck;

  /** Set once the sink must never be called again. */
  volatile boolean closed;

  /** How many checks have found the writer in this sink, since a flush with a limit began. */
  int busyChecks;

  /** Prepares a sink to be attached. */
  public AttachedSink(Sink sink) {
    this.sink = sink;
    failed =
        new FailureWarning(
            "writing to " + sink.label(), "the events that it missed are counted as dropped");
  }

  /** How many events left the buffers and yet did not reach this sink. */
  public long lost() {
    return lost.get();
  }

  /** Whether the sink is blocked, so that whoever shares its stream would block too. */
  public boolean isStuck() {
    return stuck;
  }
}
