package dev.xstats.host;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The runtime's one source of elapsed time. Measurements read {@link #nanos}, which the JIT inlines
 * to the bare reading. Timeouts read {@link #timeoutNanos}, which a test can move forward instead
 * of sleeping.
 */
public final class Clock {
  /** The longest that a wait with a timeout blocks before it reads the clock again. */
  public static final long POLL_MILLIS = 50;

  /** Open once {@link #nanos} reads the processor's counter. */
  private static final Gate IS_FAST = new Gate();

  private static volatile ProcessorCounter.@Nullable Calibration calibration;
  private static volatile long advanced;

  /** Initialised after the calibration, to make that a constant. */
  private static final class Fast {
    static final ProcessorCounter.Calibration COUNTER = Objects.requireNonNull(calibration);
  }

  private Clock() {}

  /** Nanoseconds from an arbitrary origin. */
  public static long nanos() {
    return IS_FAST.isOpen() ? Fast.COUNTER.read() : System.nanoTime();
  }

  /** Makes {@link #nanos} go on by the processor's counter, or warns that it cannot. */
  public static void useProcessorCounter() {
    try {
      if (!IS_FAST.isSetOpen()) {
        calibration = ProcessorCounter.calibrate(ProcessorCounter.find(), System::nanoTime);
        long unused = Fast.COUNTER.read();
        IS_FAST.set(true);
      }
    } catch (UnsupportedOperationException e) {
      Warnings.warn("XSTATS_CLOCK=fast is ignored: " + e.getMessage());
    }
  }

  /** The time that deadlines go by: the system's, plus all that {@link #advance} has added. */
  public static long timeoutNanos() {
    return System.nanoTime() + advanced;
  }

  /** For tests: brings every timeout that is running closer, and changes no measurement. */
  public static synchronized void advance(Duration by) {
    advanced = advanced + by.toNanos();
  }

  static long advancedNanos() {
    return advanced;
  }
}
