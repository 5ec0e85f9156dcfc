package dev.xstats.samples.match;

import dev.xstats.StatRow;
import dev.xstats.StatValue;
import dev.xstats.XStats;
import java.io.PrintStream;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The two calls that PAMI gives a program, to make at any time. */
public final class MatchStatistics {
  private MatchStatistics() {}

  /** Clears the counters, but not the high-water mark. */
  public static void zero() {
    XStats.reset();
  }

  /** Prints this rank's statistics in PAMI's layout, and flushes the stream. */
  public static void write(PrintStream out) {
    String now =
        LocalDateTime.now(ZoneId.systemDefault())
            .format(DateTimeFormatter.ofPattern("MMM ppd yyyy HH:mm:ss", Locale.ROOT));
    // In one piece, since mpirun mixes the output of all ranks.
    out.print(
        "Start of task (pid="
            + ProcessHandle.current().pid()
            + ") statistics at "
            + now
            + " \n"
            + count("sends", MatchStats.SENDS)
            + count("sendsComplete", MatchStats.SENDS_COMPLETE)
            + count("sendWaitsComplete", MatchStats.SEND_WAITS_COMPLETE)
            + count("recvs", MatchStats.RECVS)
            + count("recvWaitsComplete", MatchStats.RECV_WAITS_COMPLETE)
            + count("earlyArrivals", MatchStats.EARLY_ARRIVALS)
            + count("earlyArrivalsMatched", MatchStats.EARLY_ARRIVALS_MATCHED)
            + count("lateArrivals", MatchStats.LATE_ARRIVALS)
            + count("unorderedMsgs", MatchStats.UNORDERED_MSGS)
            + line("buffer_mem_hwmark", MatchStats.BUFFER_MEM.read().max()));
    out.flush();
  }

  private static String count(String name, StatRow row) {
    StatValue value = row.read();
    return line(name, value.collected() ? value.count() : "not counted");
  }

  private static String line(String name, Object value) {
    return "Match: " + name + " = " + value + "\n";
  }
}
