package dev.xstats.it.programs;

import dev.xstats.SourceLine;
import dev.xstats.Trace;
import dev.xstats.XStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Traces what its argument names. */
public final class Tracing {
  private Tracing() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    switch (args[0]) {
      case "shapes" -> everyShape();
      case "halt" -> {
        WireStats.recordPut(8, 1);
        Runtime.getRuntime().halt(0);
      }
      case "parent" -> {
        messages("parent", 0, 3);
        // Closing this file after reading it drops the process's lock on it.
        Files.readString(Path.of("trace.txt"));
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        String classes = System.getProperty("java.class.path");
        new ProcessBuilder(java.toString(), "-cp", classes, Tracing.class.getName(), "child")
            .inheritIO()
            .start()
            .waitFor();
        messages("parent", 3, 6);
      }
      case "child" -> messages("child", 0, 2);
      case "late-hook" -> {
        messages("main", 0, 1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> messages("hook", 0, 200)));
      }
      case "unfreeze" -> {
        SourceLine.unfreeze();
        SourceLine.unfreeze();
        SourceLine.set("Free.java", 1);
        messages("line", 0, 1);
      }
      default -> {
        for (int i = 0; i < 1_000_000; i++) {
          WireStats.recordPut(i);
        }
        XStats.flush();
        System.out.println(Trace.dropped());
      }
    }
  }

  private static void messages(String text, int from, int to) {
    for (int i = from; i < to; i++) {
      Trace.printf('H', "%s %d", text, i);
    }
  }

  private static void everyShape() {
    WireStats.countAmRequest();
    try (var at = SourceLine.at("Client.java", 12)) {
      WireStats.recordPut(8, 3);
      WireStats.recordPutLocal(-1_234_567);
      WireStats.recordBarrierWaitNanos(10);
      WireStats.recordBarrierWaitNanos(1_234_567);
      WireStats.countAmRequest(3);
      WireStats.countError();
      WireStats.trace('g', "fetched %d bytes from %s", 5, "é");
    }
    Trace.printf('D', "payload: %s", Trace.hex(new byte[9], 0, 9));
    Trace.message('H', "forged\n0(1) 0.000001s> [Client.java:12] (P) PUT: sz = 999");
    Trace.statsPrintf('H', "iteration %d", 7);
    XStats.setTraceMask("P;Wire=A");
    XStats.setStatsMask("P");
    SourceLine.set("Unseen.java", 1);
    WireStats.recordPut(16);
    WireStats.trace('P', "not under this table's mask");
    WireStats.countAmRequest();
    Trace.message('H', "masked off");
    Trace.statsPrintf('H', "masked off");
    Trace.message('U', "forced");
  }
}
