package dev.xstats.cli.command;

import dev.xstats.model.StatKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;

/**
 * Writes a run for measuring the size of its page: {@code FOLDER RANKS EVENTS}. Its lengths and
 * names are random, so that they do not compress.
 */
final class LargeRun {
  private LargeRun() {}

  public static void main(String[] args) throws IOException {
    write(Path.of(args[0]), Integer.parseInt(args[1]), Integer.parseInt(args[2]));
  }

  /** Each rank has a report of 50 rows, a profile, and a timeline of two threads. */
  static void write(Path folder, int ranks, int events) throws IOException {
    Random random = new Random(1);
    String[] profiles = new String[ranks];
    for (int rank = 0; rank < ranks; rank++) {
      Reports report = Reports.rank(rank, ranks);
      for (int row = 0; row < 50; row++) {
        long[] times = random.longs(20, 1, 1L << (10 + row / 2)).toArray();
        report.with(Reports.values("ROW_" + row, StatKind.TIME_VAL, times));
      }
      report.in(folder);
      profiles[rank] = Profiles.of("main: 1 1 5 9", "step: 1 0 4 4", "main => step: 1 0 4 4");
      TimelineFile file = new TimelineFile(rank, ranks);
      for (int thread = 1; thread <= 2; thread++) {
        int own = 2 * rank + thread;
        addRounds(
            file.thread(thread, "worker " + thread),
            own,
            (own + 2) % (2 * ranks) + 1,
            events / ranks / 2,
            random);
      }
      file.end().write(folder);
    }
    Profiles.write(folder, profiles);
  }

  /** In each round a thread takes the last message of another, works, and sends one. */
  private static void addRounds(
      TimelineFile.Track thread, long own, long other, int events, Random random) {
    long[] times = new long[4];
    for (long round = 1; round <= events / 6; round++) {
      long now = round << 25;
      if (round > 1) {
        thread.receive(now, (other << 32) + round - 1);
      }
      for (int i = 0; i < times.length; i++) {
        now += 1 + random.nextInt(1 << (10 + random.nextInt(14)));
        times[i] = now;
      }
      thread.begin(times[0], "phase " + random.nextInt(20));
      thread
          .call(times[1], times[2], "step " + random.nextInt(200))
          .end(times[3])
          .send(times[3], (own << 32) + round, 8);
    }
  }
}
