package dev.xstats.micrometer;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.Gauge;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;

/** Totals last as long as the JVM, so each test has rows of its own. */
final class Tables {
  private Tables() {}

  enum Op {
    GET,
    PUT
  }

  @StatsTable(className = "PlainStats")
  enum Plain {
    @Gauge(unit = "bytes")
    LEVEL,
    @Counter
    HIT,
    @IntVal
    SIGNED,
    @IntVal(percentiles = true)
    RESET,
    @TimeVal(by = Op.class, percentiles = true)
    SERVE,
    @TimeVal(sampleEvery = 2)
    SAMPLED,
    @Gauge
    ASKED,
    @Counter
    GREAT,
    @IntVal(percentiles = true)
    BELOW
  }

  @StatsTable(className = "LateStats")
  enum Late {
    @Counter(category = 'A')
    FIRST,
    @Counter(category = 'B')
    SECOND
  }

  @StatsTable(className = "GuardedStats")
  enum Guarded {
    @Counter
    HIT
  }

  @StatsTable(className = "LinkStats", instances = true)
  enum Link {
    @Counter
    SENT,
    @Gauge
    QUEUED,
    @IntVal(percentiles = true)
    SIZE
  }

  @StatsTable(className = "PeerStats", instances = true)
  enum Peer {
    @Counter
    SENT,
    @Gauge
    QUEUED
  }

  enum Ten {
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
    I,
    J
  }

  @StatsTable(className = "CrowdStats", instances = true)
  enum Crowd {
    @Counter
    SENT,
    @IntVal(by = Ten.class)
    WIDE
  }

  @StatsTable(className = "FilteredStats", instances = true)
  enum Filtered {
    @IntVal
    SIZE
  }

  @StatsTable(className = "SharedStats")
  enum Shared {
    @Counter
    HIT
  }

  @StatsTable(className = "TaggedStats", instances = true)
  enum Tagged {
    @Counter
    SENT
  }

  @StatsTable(className = "OneTwinStats")
  enum Twin {
    @Counter
    HIT
  }

  static final class Elsewhere {
    private Elsewhere() {}

    @StatsTable(className = "OtherTwinStats")
    enum Twin {
      @Counter
      HIT
    }
  }
}
