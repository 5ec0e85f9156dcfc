package dev.xstats.host;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.LongSupplier;

/**
 * The processor's time-stamp counter, as the flight recorder reads it, scaled to continue {@link
 * System#nanoTime}. Its rate is measured once, so that the JIT sees constants.
 */
final class ProcessorCounter {
  /** Readings are good to about 50 ns, so this gives the rate within about 10 ppm. */
  private static final long CALIBRATION_MILLIS = 10;

  private static final int TRIES = 64;

  /**
   * A record, so that the JIT trusts its fields. {@code scale} is nanoseconds a count, times 2^62.
   */
  record Calibration(MethodHandle counter, long count, long nanos, long scale) {
    long read() {
      return nanos + Math.multiplyHigh((readCounter(counter) - count) << 2, scale);
    }
  }

  /** One moment by both clocks. */
  private record Pair(long count, long nanos) {}

  private ProcessorCounter() {}

  /**
   * Measures a counter's rate, which takes about 10 ms.
   *
   * @param reference the clock to continue
   * @throws UnsupportedOperationException if it is only the system's clock
   */
  static Calibration calibrate(MethodHandle counter, LongSupplier reference) {
    for (int i = 0; i < Handles.CALLS_TO_SETTLE; i++) {
      long unused = readCounter(counter);
    }
    Pair first = pair(counter, reference);
    Object nobodyNotifies = new Object();
    while (reference.getAsLong() - first.nanos < CALIBRATION_MILLIS * 1_000_000) {
      synchronized (nobodyNotifies) {
        Daemons.waitOn(nobodyNotifies, CALIBRATION_MILLIS);
      }
    }
    Pair last = pair(counter, reference);
    double nanosPerCount =
        (double) (last.nanos - first.nanos) / (double) (last.count - first.count);
    // HotSpot gives the system's clock unless the counter is steady and the processor's name has
    // its frequency.
    if (!(nanosPerCount > 0 && nanosPerCount < 2) || Math.abs(nanosPerCount - 1) < 1e-3) {
      throw new UnsupportedOperationException(
          "the JVM does not read the counter of this kind of processor");
    }
    return new Calibration(counter, last.count, last.nanos, (long) Math.scalb(nanosPerCount, 62));
  }

  /** The flight recorder's counter; or throws, with what the user can do. */
  static MethodHandle find() {
    try {
      return MethodHandles.lookup()
          .findStatic(
              Class.forName("jdk.jfr.internal.JVM"),
              "counterTime",
              MethodType.methodType(long.class));
    } catch (IllegalAccessException e) {
      Module own = ProcessorCounter.class.getModule();
      throw new UnsupportedOperationException(
          "it needs the JVM option --add-exports jdk.jfr/jdk.jfr.internal="
              + (own.isNamed() ? own.getName() : "ALL-UNNAMED"),
          e);
    } catch (ReflectiveOperationException | LinkageError | SecurityException e) {
      throw new UnsupportedOperationException("it needs the module jdk.jfr of OpenJDK: " + e, e);
    }
  }

  /** Of several readings, the one that was disturbed least. */
  private static Pair pair(MethodHandle counter, LongSupplier reference) {
    long narrowest = Long.MAX_VALUE;
    long count = 0;
    long nanos = 0;
    for (int i = 0; i < TRIES; i++) {
      long before = reference.getAsLong();
      long reading = readCounter(counter);
      long width = reference.getAsLong() - before;
      if (width < narrowest) {
        narrowest = width;
        count = reading;
        nanos = before + width / 2;
      }
    }
    return new Pair(count, nanos);
  }

  private static long readCounter(MethodHandle counter) {
    try {
      return (long) counter.invokeExact();
    } catch (Error e) {
      throw e;
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }
}
