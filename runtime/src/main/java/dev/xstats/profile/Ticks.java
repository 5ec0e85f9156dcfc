package dev.xstats.profile;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.host.Clock;
import dev.xstats.host.Daemons;
import dev.xstats.host.FailureWarning;
import dev.xstats.host.Headroom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The thread that advances the {@link TickWord}. A call that finds the word changed gives the
 * difference to the call that was running, so each call's time is an unbiased estimate.
 *
 * <p>A tick that comes late, as after a collection, says little about the time before it: whichever
 * call runs when it comes would get it all. So such a tick advances the word by one period, and the
 * rest goes to {@link #lateNanos}.
 *
 * <p>The thread ends when no probe has seen a tick for a second. Its last act is to change the
 * word, so every thread's next probe comes here, advances the word to the present, and starts
 * another. No call has begun or ended meanwhile, so that time is exact. While no thread can be
 * started, every probe comes here, and all times are.
 */
public final class Ticks {
  private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** How much longer than two periods the system may take to wake a thread. */
  private static final long SLACK_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  private final long periodNanos;
  private final FailureWarning failed =
      new FailureWarning("starting the tick's thread", "calls read the clock until it can be");
  private volatile long lateNanos;
  private volatile boolean isIdle = true;

  /** Whether a probe has seen a tick since the thread last looked. */
  private volatile boolean isWanted;

  private volatile boolean isStopped;

  @GuardedBy("this")
  private long lastTick;

  /** No thread is started before this, after a try that failed. */
  @GuardedBy("this")
  private long nextStart;

  @GuardedBy("this")
  private @Nullable Thread thread;

  /** The clock's reading at a tick is this plus the word plus {@link #lateNanos}. */
  private final long origin;

  /** Prepares ticks, which begin with the first call. */
  public Ticks(long periodNanos) {
    this.periodNanos = periodNanos;
    lastTick = Clock.nanos();
    nextStart = lastTick;
    origin = lastTick - TickWord.value;
  }

  /** The word, for a probe that has found it changed, or is its thread's first. */
  long observe() {
    if (CollectionSign.isShown()) {
      coverCollection();
    }
    long word = TickWord.value;
    if (!isWanted) {
      isWanted = true;
    }
    return isIdle ? wake() : word;
  }

  /** Ticks now if there has been a collection, in which no call began or ended; says if so. */
  private synchronized boolean coverCollection() {
    if (!CollectionSign.isShown()) {
      return false;
    }
    if (!isStopped) {
      advance(Math.max(Clock.nanos() - lastTick, 1), 0);
    }
    CollectionSign.lower();
    return true;
  }

  /**
   * Whether late time is to go to a call that was open for so long on time too. A slow call must
   * not look shorter than it was, and it has not merely come next.
   */
  boolean blamesOpenCall(long onTime) {
    return CollectionSign.isWatched() && onTime > 2 * periodNanos + SLACK_NANOS;
  }

  /** Whether no thread is advancing the word, so that the next probe must observe it again. */
  boolean isIdle() {
    return isIdle;
  }

  /** All the time by which ticks have been late. */
  long lateNanos() {
    return lateNanos;
  }

  /** The clock's reading that a word and a total of late time stand for. */
  long timeOf(long word, long late) {
    return origin + word + late;
  }

  /** The clock's reading up to which a dump counts the calls that are open. */
  long now() {
    return isIdle ? Clock.nanos() : timeOf(TickWord.value, lateNanos);
  }

  private synchronized long wake() {
    if (isIdle) {
      long now = Clock.nanos();
      advance(Math.max(now - lastTick, 1), 0);
      if (now - nextStart >= 0 && Headroom.isEnough()) {
        tryToStart(now);
      }
    }
    return TickWord.value;
  }

  @GuardedBy("this")
  private void tryToStart(long now) {
    try {
      CollectionSign.arm();
      Thread started = Daemons.create("xstats-tick", this::tickUntilIdle);
      started.start();
      thread = started;
      isIdle = false;
    } catch (Throwable noThread) {
      nextStart = now + IDLE_NANOS;
      failed.defer(noThread);
    }
  }

  /** Moves time on. A test that has called {@link #stop} does so by hand. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // Only under the lock.
  synchronized void advance(long onTime, long late) {
    lastTick += onTime + late;
    lateNanos += late;
    TickWord.value += onTime;
  }

  /** It goes on through a full heap, where it tries to allocate once a second at most. */
  private void tickUntilIdle() {
    long nextLook = Clock.nanos() + IDLE_NANOS;
    boolean goesOn = true;
    boolean hasRoom = true;
    while (goesOn) {
      // An interrupt left set would turn the sleep into a spin.
      Thread.interrupted();
      // Uneven steps keep the ticks from falling in with a rhythm of the program's.
      LockSupport.parkNanos(periodNanos / 2 + ThreadLocalRandom.current().nextLong(periodNanos));
      boolean isTimeToLook = Clock.nanos() - nextLook >= 0;
      goesOn = tick(isTimeToLook && !isWanted);
      // Also now and then, since a sign that has reached the old generation is seldom cleared.
      if (isTimeToLook || (hasRoom && CollectionSign.isLowered())) {
        hasRoom = CollectionSign.arm();
      }
      if (isTimeToLook) {
        isWanted = false;
        nextLook = Clock.nanos() + IDLE_NANOS;
      }
    }
  }

  /** Returns whether the thread is to go on. */
  private synchronized boolean tick(boolean isLast) {
    if (isStopped) {
      return false;
    }
    isIdle = isLast;
    long gap = Math.max(Clock.nanos() - lastTick, 1);
    long late = gap > 2 * periodNanos + SLACK_NANOS ? gap - periodNanos : 0;
    if (!coverCollection()) {
      advance(gap - late, late);
    }
    return !isLast;
  }

  /** Ends the thread for good. Calls are still counted, but their time stands still. */
  public void stop() {
    Thread last;
    synchronized (this) {
      if (isIdle) {
        advance(Math.max(Clock.nanos() - lastTick, 1), 0);
      }
      isStopped = true;
      isIdle = false;
      last = thread;
    }
    if (last != null) {
      LockSupport.unpark(last);
      Daemons.join(last, Daemons.END_LIMIT);
    }
  }
}
