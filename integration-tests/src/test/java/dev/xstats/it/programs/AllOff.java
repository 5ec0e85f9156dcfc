package dev.xstats.it.programs;

import dev.xstats.XStats;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Uses a table with no setting, and prints what that started. */
public final class AllOff {
  private AllOff() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    RowsStats.countHit();
    RowsStats.stopWait(RowsStats.startWait());
    if (args.length > 0) {
      XStats.dump();
      XStats.shutdown();
    }
    Set<Thread> started = new HashSet<>(Thread.getAllStackTraces().keySet());
    started.removeAll(before);
    var hooks = Class.forName("java.lang.ApplicationShutdownHooks").getDeclaredField("hooks");
    hooks.setAccessible(true);
    System.out.println("threads " + started + ", hooks " + ((Map<?, ?>) hooks.get(null)).keySet());
  }
}
