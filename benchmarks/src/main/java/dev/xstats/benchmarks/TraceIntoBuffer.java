package dev.xstats.benchmarks;

import dev.xstats.Trace;
import dev.xstats.event.Delivery;
import dev.xstats.event.Sink;
import dev.xstats.lifecycle.Launcher;
import java.util.concurrent.atomic.AtomicLong;
import jdk.jfr.Event;
import jdk.jfr.Recording;
import jdk.jfr.StackTrace;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What an event costs the thread that causes it, when whatever lies behind the buffer keeps up. */
public class TraceIntoBuffer {
  private static final int EVENTS_A_TURN = 500;

  /** The writer empties the buffers as always, into a sink that only counts. */
  @State(Scope.Benchmark)
  public static class Discarding implements Sink {
    private final AtomicLong taken = new AtomicLong();

    @Setup
    public void addSink() {
      Launcher.engine().addSink(this);
      TotalsCheck.countWith(taken::get);
    }

    @Override
    public String label() {
      return "nowhere";
    }

    @Override
    public void take(Delivery delivery) {
      int count = 0;
      for (var events = delivery.events(); events.next(); ) {
        count++;
      }
      delivery.settle(count, true);
      taken.addAndGet(count);
    }
  }

  /** A thread with a string that the JIT cannot take for a constant. */
  @State(Scope.Thread)
  public static class Client extends PerThread {
    String peer = "node-17:7000";
  }

  /** A JFR event with the fields of a traced put, and no stack trace. */
  @StackTrace(false)
  static final class Put extends Event {
    long size;
    int peer;
  }

  /** A JFR recording that stays in memory. */
  @State(Scope.Benchmark)
  public static class JfrRecording {
    private final Recording recording = new Recording();

    @Setup
    public void start() {
      recording.enable(Put.class);
      recording.setToDisk(false);
      recording.start();
    }

    @TearDown
    public void stop() {
      recording.close();
    }
  }

  /** The nanoseconds that each variant took in an iteration, and how many events each made. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long baseOfOneClockRead;
    public long xstats;
  }

  /** The nanoseconds of the clock reads and of the messages, and how many there were of each. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class PrintfLaps {
    public long laps;
    public long baseOfOneClockRead;
    public long xstatsPrintf;
  }

  /** Interleaves the two variants, since the machine's speed drifts by as much as they differ. */
  @Benchmark
  @OperationsPerInvocation(EVENTS_A_TURN)
  public void xstatsInTurn(Laps laps, Discarding sink, ThreadWithSourceLine thread) {
    long start = System.nanoTime();
    clockReads(thread);
    long between = System.nanoTime();
    events(thread);
    laps.xstats += System.nanoTime() - between;
    laps.baseOfOneClockRead += between - start;
    laps.laps += EVENTS_A_TURN;
  }

  /** A message of two numbers and a string, in turn with the clock. */
  @Benchmark
  @OperationsPerInvocation(EVENTS_A_TURN)
  public void xstatsPrintfInTurn(PrintfLaps laps, Discarding sink, Client thread) {
    long start = System.nanoTime();
    clockReads(thread);
    long between = System.nanoTime();
    messages(thread);
    laps.xstatsPrintf += System.nanoTime() - between;
    laps.baseOfOneClockRead += between - start;
    laps.laps += EVENTS_A_TURN;
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private static void messages(Client thread) {
    for (int i = 0; i < EVENTS_A_TURN; i++) {
      Trace.printf('X', "put %d bytes at %d on %s", thread.nextValue(), i, thread.peer);
    }
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private static void clockReads(PerThread thread) {
    for (int i = 0; i < EVENTS_A_TURN; i++) {
      thread.plain += System.nanoTime();
    }
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private static void events(PerThread thread) {
    for (int i = 0; i < EVENTS_A_TURN; i++) {
      TracedStats.recordPut(thread.nextValue(), 3);
    }
  }

  @Benchmark
  public void jfr(JfrRecording flight, PerThread thread) {
    Put event = new Put();
    event.size = thread.nextValue();
    event.peer = 3;
    event.commit();
  }
}
