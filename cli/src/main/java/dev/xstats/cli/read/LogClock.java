package dev.xstats.cli.read;

import dev.xstats.cli.model.ProjectionsFormat;

/** Reads the times of one Projections log, which may be deltas, as nanoseconds. */
final class LogClock {
  private static final long NANOS_PER_MICRO = 1000;
  private static final long LATEST_MICROS = Long.MAX_VALUE / NANOS_PER_MICRO;

  private final LogFields fields;
  private final boolean isDelta;
  private long micros;

  LogClock(LogFields fields, boolean isDelta) {
    this.fields = fields;
    this.isDelta = isDelta;
  }

  /** Takes the next field as the time of a record with this code. */
  long read(int code) {
    long written = fields.number();
    boolean isAbsolute =
        !isDelta
            || code == ProjectionsFormat.BEGIN_COMPUTATION
            || code == ProjectionsFormat.END_COMPUTATION;
    long now = isAbsolute ? written : micros + step(code, written);
    if (isTime(now) && (isDelta || !fields.isBad())) {
      micros = now;
    }
    return nanos(now);
  }

  /** Takes the next field as a time that is never a delta, and does not move the clock. */
  long readAbsolute() {
    return nanos(fields.number());
  }

  long latest() {
    return micros * NANOS_PER_MICRO;
  }

  /**
   * The signed delta of a record. A pair is logged when it ends, and the step back to its start
   * wraps in 32 unsigned bits.
   */
  private static long step(int code, long written) {
    return code == ProjectionsFormat.USER_PAIR && written >> Integer.SIZE == 0
        ? (int) written
        : written;
  }

  private long nanos(long time) {
    return fields.check(isTime(time)) ? time * NANOS_PER_MICRO : 0;
  }

  private static boolean isTime(long micros) {
    return micros >= 0 && micros <= LATEST_MICROS;
  }
}
