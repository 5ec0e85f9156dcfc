package dev.xstats.it.programs;

import dev.xstats.Region;
import dev.xstats.Trace;
import dev.xstats.XStats;
import dev.xstats.cli.command.Main;
import java.io.OutputStream;
import javax.management.JMException;

/** Loads the classes that most programs of the tests need, for an archive of them. */
public final class CommonClasses {
  private CommonClasses() {}

  public static void main(String[] args) throws JMException {
    System.setProperty("xstats.statsfile", "run/stats.txt,run/stats.json");
    System.setProperty("xstats.tracefile", "run/trace.txt");
    System.setProperty("xstats.timelinefile", "run/timeline.pftrace");
    System.setProperty("xstats.profiledir", "run");
    WireStats.recordPut(1);
    Trace.printf('H', "%d", Heap.used());
    Region.of('H', "region").enter().close();
    XStats.shutdown();
    Main.run(OutputStream.nullOutputStream(), System.err, "report", "run", "-o", "page.html");
  }
}
