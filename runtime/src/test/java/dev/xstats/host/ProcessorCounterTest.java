package dev.xstats.host;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A made-up counter, since few machines' JVMs offer the real one. */
class ProcessorCounterTest {
  private static final long ORIGIN = -1_000_000_000L;

  private final AtomicLong nanos = new AtomicLong();

  /** Its readings are 100 us apart, and a counter's falls midway between two. */
  private long reference() {
    return ORIGIN + nanos.getAndAdd(100_000);
  }

  private ProcessorCounter.Calibration calibrate(double gigahertz)
      throws ReflectiveOperationException {
    LongSupplier counts = () -> (long) ((double) (nanos.get() - 50_000) * gigahertz);
    MethodHandle counter =
        MethodHandles.lookup()
            .findVirtual(LongSupplier.class, "getAsLong", MethodType.methodType(long.class))
            .bindTo(counts);
    return ProcessorCounter.calibrate(counter, this::reference);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.6, 2.445412, 5.7})
  void itGoesOnAsTheClockWouldForAYear(double gigahertz) throws ReflectiveOperationException {
    ProcessorCounter.Calibration counter = calibrate(gigahertz);
    assertThat((double) counter.read()).isWithin(10).of((double) (ORIGIN + nanos.get() - 50_000));

    long year = Duration.ofDays(365).toNanos();
    double later = (double) (ORIGIN + nanos.addAndGet(year));
    assertThat((double) counter.read()).isWithin(1e-6 * (double) year).of(later);
  }

  @Test
  void theSystemsClockInDisguiseIsRefused() {
    assertThrows(UnsupportedOperationException.class, () -> calibrate(1));
  }
}
