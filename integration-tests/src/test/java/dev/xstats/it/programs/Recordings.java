package dev.xstats.it.programs;

import dev.xstats.Region;
import dev.xstats.Registration;
import dev.xstats.Trace;
import dev.xstats.XStats;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Starts and stops recordings while another thread keeps probing. */
public final class Recordings {
  private static final Region BUSY = Region.of('H', "busy");
  private static final Region ROUND = Region.of('H', "round");
  private static volatile boolean stopped;

  private Recordings() {}

  /** Takes the number of recordings to make, one after another. */
  public static void main(String[] args) throws Exception {
    XStats.setStatsMask("all");
    AtomicLong calls = new AtomicLong();
    Thread busy = new Thread(() -> probeUntilStopped(calls), "busy thread");
    busy.start();
    for (int round = 0; round < Integer.parseInt(args[0]); round++) {
      Trace.message('H', "outside");
      ROUND.begin();
      Registration recording = start(round);
      ROUND.end();
      for (int i = 0; i <= round; i++) {
        ROUND.enter().close();
        Trace.message('H', "inside " + round);
      }
      for (long from = calls.get(); calls.get() < from + 100; ) {
        Thread.onSpinWait();
      }
      recording.close();
      recording.close();
    }
    stopped = true;
    busy.join();
    System.out.println(RowsStats.HIT.read().count() == calls.get());
    System.out.println(Trace.enabled('H'));
  }

  private static void probeUntilStopped(AtomicLong calls) {
    while (!stopped) {
      BUSY.begin();
      RowsStats.countHit();
      BUSY.end();
      calls.incrementAndGet();
      LockSupport.parkNanos(10_000);
    }
  }

  private static Registration start(int round) {
    Map<String, String> properties =
        Map.of(
            "statsfile", round + "/stats.json,reused.txt",
            "statsperiod", "1h",
            "tracefile", round + "/trace.txt",
            "profiledir", round + "/profile",
            "timelinefile", round + "/run.pftrace",
            "timelinemode", round % 2 == 0 ? "stream" : "ring");
    return XStats.startRecording(properties);
  }
}
