package dev.xstats.it.programs;

import dev.xstats.XStats;
import dev.xstats.annotations.Counter;
import dev.xstats.annotations.Gauge;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatCategory;
import dev.xstats.annotations.StatKind;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;
import dev.xstats.annotations.Total;
import java.nio.file.Path;
import java.util.Map;

/** A table with every kind of row, for the JSON report and the commands that read it. */
@Total(category = 'B', kind = StatKind.GAUGE, label = "levels")
@StatsTable(instances = true)
@StatCategory(letter = 'P', name = "puts")
@Total(category = 'P', kind = StatKind.INT_VAL, label = "puts")
@Total(category = 'S', kind = StatKind.INT_VAL, label = "tries", rate = "success rate")
public enum EveryKind {
  @Counter(category = 'A', by = Verb.class)
  REQUEST,
  @IntVal(category = 'P', desc = "sz", unit = "bytes", percentiles = true)
  PUT,
  @IntVal(category = 'P', desc = "sz", unit = "bytes")
  PUT_LOCAL,
  @IntVal(category = 'S')
  TRY,
  @TimeVal(category = 'S', percentiles = true, by = Verb.class)
  WAIT,
  @TimeVal(category = 'S', sampleEvery = 8)
  LOOKUP,
  @Gauge(category = 'B', unit = "bytes")
  BUFFER,
  @Gauge(category = 'B')
  POOL,
  @Counter(category = 'X')
  POLL;

  private static final EveryKindStats.Instance LINK =
      EveryKindStats.instance("eth0", Map.of("zone", "a"));

  /** The labels. */
  public enum Verb {
    READ,
    WRITE
  }

  /** Records once for each argument, which is a scale; a name ending in .json is dumped to. */
  public static void main(String[] args) {
    XStats.reportSetting("Eager limit", 4096);
    XStats.reportSetting("Peers", new int[] {1, 2});
    XStats.reportSetting("Verbose", false);
    XStats.reportSetting("Plugin", null);
    XStats.addDumpCallback(out -> out.println("pool size: 3"));
    EveryKindStats.observePool(() -> 3);
    for (String argument : args) {
      if (argument.endsWith(".json")) {
        XStats.dump(Path.of(argument));
      } else {
        work(Integer.parseInt(argument));
      }
    }
  }

  private static void work(int scale) {
    EveryKindStats.countRequest(Verb.READ, scale);
    LINK.countRequest(Verb.WRITE, 2);
    for (int i = 1; i <= 10; i++) {
      LINK.recordPut(100L * i * scale);
      EveryKindStats.recordTry(i % 2);
    }
    EveryKindStats.recordPutLocal(-8);
    EveryKindStats.recordWaitNanos(Verb.READ, 1500L * scale);
    for (int i = 0; i < 800; i++) {
      EveryKindStats.stopLookup(EveryKindStats.startLookup());
    }
    LINK.addBuffer(64L * scale);
    LINK.addBuffer(-64L * scale + 1);
    EveryKindStats.countPoll();
  }
}
