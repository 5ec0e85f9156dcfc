package dev.xstats.it.programs;

import dev.xstats.Sinks;
import dev.xstats.Trace;
import dev.xstats.XStats;
import dev.xstats.it.programs.EveryKind.Verb;

/** Traces into the flight recorder, and ends with its events still in the buffers. */
public final class Recorded {
  private Recorded() {}

  /** With an argument, it adds the sink itself. */
  public static void main(String[] args) {
    if (args.length > 0) {
      XStats.addSink(Sinks.jfr());
      XStats.addSink(Sinks.jfr()).close();
    }
    Trace.printf('G', "fetched %d", 7);
    EveryKindStats.instance("eth0").countRequest(Verb.WRITE, 3);
    for (int i = 0; i < 1000; i++) {
      RowsStats.recordSize(i);
    }
    System.out.println("done");
  }
}
