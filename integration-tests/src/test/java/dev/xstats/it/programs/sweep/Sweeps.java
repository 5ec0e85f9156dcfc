package dev.xstats.it.programs.sweep;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes every entry point fail at each depth of stack, or at each allocation, and prints whatever
 * breaks the policy. Each probe that is named after the kind of trouble gets a fresh runtime, whose
 * start it causes; in the first of these, all other entry points follow.
 */
public final class Sweeps {
  /** A copy of the runtime, with a program that uses it. */
  public interface Subject {
    /** Does what a probe needs done beforehand. */
    void prepare(String entry);

    /** Runs the probe at an index of {@link #PROBES}. */
    void probe(int entry);

    /** Makes one of the calls that are not probes. */
    void call(String name);

    /** How many of a probe's events can be read back, or {@link #UNKNOWN}. */
    long recorded(String entry) throws IOException;

    long lost();

    long dropped();
  }

  public static final long UNKNOWN = -1;
  public static final List<String> PROBES =
      List.of(
          ("count labelled instance value buckets timer sampled gauge profiled enter begin"
                  + " userEvent message printf tablePrintf plainPrintf plainTablePrintf statsPrintf"
                  + " mark track link idle memory sourceLine")
              .split(" "));

  /** Made beforehand, since a caller's own array and boxes are not the probe's to allocate. */
  @SuppressWarnings("MutablePublicArray")
  public static final Object[] ARGUMENTS = {1.5, 0L};

  private static final List<String> CALLS =
      List.of("read", "snapshot", "capture", "instances", "masks", "sink", "dump", "shutdown");

  /** Far enough from the end of the stack for any entry point. */
  private static final int DEEPEST_FRAMES = 1500;

  private final boolean onStack;
  private final ClassLoader loader = new FailingLoader();
  private final Subject subject;
  private long attempts;
  private long returns;
  private Throwable unexpected;

  private Sweeps(boolean onStack) throws ReflectiveOperationException {
    this.onStack = onStack;
    this.subject =
        (Subject)
            loader
                .loadClass(Sweeps.class.getPackageName() + ".EntryPoints")
                .getConstructor()
                .newInstance();
  }

  /** Takes {@code stack} or {@code heap}, and the probes that are to come first. */
  public static void main(String[] args) throws Exception {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, thrown) -> System.out.println("uncaught in " + thread.getName() + ": " + thrown));
    FailingLoader.rewriteAll(
        Stream.of(System.getProperty("copied").split(File.pathSeparator)).map(Path::of).toList());
    for (int i = args.length - 1; i >= 1; i--) {
      Sweeps sweeps = new Sweeps(args[0].equals("stack"));
      sweeps.sweepProbe(args[i], true);
      if (i == 1) {
        for (String entry : PROBES) {
          sweeps.sweepProbe(entry, false);
        }
        for (String name : CALLS) {
          sweeps.sweepCall(name);
        }
      }
      sweeps.subject.call("shutdown");
      sweeps.checkClasses();
    }
    System.out.println(String.format(Locale.ROOT, "swept %.1f", 1.5));
  }

  /** Checks each class whose initialiser has been started, by the JVM's log of them. */
  private void checkClasses() throws IOException {
    Matcher started =
        Pattern.compile("Initializing '([\\w/$]+)' ")
            .matcher(Files.readString(Path.of("init.log")));
    int checked = 0;
    for (; started.find(); checked++) {
      try {
        Class.forName(started.group(1).replace('/', '.'), true, loader);
      } catch (ClassNotFoundException hidden) {
        // It was generated, and has no name to find it by.
      } catch (LinkageError broken) {
        System.out.println(broken);
      }
    }
    if (checked < 100) {
      System.out.println("the log names only " + checked + " classes");
    }
  }

  private void sweepProbe(String entry, boolean isFirst) throws Exception {
    int index = PROBES.indexOf(entry);
    subject.prepare(entry);
    long before = isFirst ? 0 : recordedOrZero(entry);
    long lost = isFirst ? 0 : subject.lost();
    long dropped = isFirst ? 0 : subject.dropped();
    sweep(() -> subject.probe(index), false, isFirst);
    lost = subject.lost() - lost;
    dropped = subject.dropped() - dropped;
    onNewThread(() -> subject.probe(index));
    long after = subject.recorded(entry);
    onNewThread(() -> subject.probe(index));
    if (unexpected != null) {
      System.out.println(entry + " threw " + unexpected);
    }
    if (after != UNKNOWN) {
      long recorded = after - before - 1;
      long missed = lost + (entry.equals("message") || entry.endsWith("rintf") ? dropped : 0);
      // An overflow may come after the event, and a timer or region may lose each of its ends.
      if (recorded > attempts || recorded + missed < returns) {
        System.out.printf(
            "%s: %d attempts, %d returns, %d recorded, %d missed%n",
            entry, attempts, returns, recorded, missed);
      }
      if (subject.recorded(entry) != after + 1) {
        System.out.println(entry + " did not resume");
      }
    }
  }

  private long recordedOrZero(String entry) throws IOException {
    return Math.max(0, subject.recorded(entry));
  }

  private void sweepCall(String name) throws InterruptedException {
    long counted = countOfRows();
    sweep(() -> subject.call(name), true, true);
    onNewThread(() -> subject.call(name));
    if (unexpected != null) {
      System.out.println(name + " threw " + unexpected);
    }
    if (countOfRows() != counted) {
      System.out.println(name + " changed the counts");
    }
  }

  private long countOfRows() {
    try {
      return subject.recorded("count") + subject.recorded("buckets") + subject.recorded("instance");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Tries an entry point with more and more room, until it has enough.
   *
   * @param mayThrow whether it is not a probe, and so may throw what any method does
   * @param isLong whether it allocates so often that the steps must grow
   */
  private void sweep(Runnable entry, boolean mayThrow, boolean isLong) throws InterruptedException {
    attempts = 0;
    returns = 0;
    unexpected = null;
    if (onStack) {
      onNewThread(() -> overflowAndUnwind(entry, mayThrow));
      return;
    }
    for (int allowed = 0; ; allowed += 1 + (isLong ? allowed / 32 : 0)) {
      int budget = allowed;
      // A new thread each time, since a thread's first probe allocates most.
      onNewThread(
          () -> {
            FailingLoader.failAfter(budget);
            attempt(entry, mayThrow);
            FailingLoader.stopFailing();
          });
      if (!FailingLoader.hasFailed()) {
        return;
      }
    }
  }

  /** Returns how many frames are left below this one. */
  @SuppressWarnings("InfiniteRecursion") // It ends at the end of the stack.
  private int overflowAndUnwind(Runnable entry, boolean mayThrow) {
    int below;
    try {
      below = overflowAndUnwind(entry, mayThrow) + 1;
    } catch (StackOverflowError end) {
      below = 0;
    }
    if (below < DEEPEST_FRAMES && !(mayThrow && returns > 0)) {
      try {
        attempt(entry, mayThrow);
      } catch (StackOverflowError beforeTheAttempt) {
        // The next frame has more room.
      }
    }
    return below;
  }

  private void attempt(Runnable entry, boolean mayThrow) {
    attempts++;
    try {
      entry.run();
      returns++;
    } catch (Throwable thrown) {
      boolean isAllowed =
          onStack
              ? thrown instanceof StackOverflowError
              : mayThrow && thrown instanceof OutOfMemoryError;
      unexpected = isAllowed || unexpected != null ? unexpected : thrown;
    }
  }

  private static void onNewThread(Runnable work) throws InterruptedException {
    Thread thread = new Thread(null, work, "sweep", 320 << 10);
    thread.start();
    thread.join();
  }
}
