package dev.xstats.benchmarks;

import dev.xstats.benchmarks.library.Loops;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A library's loop that vectorises, in a class loader that has no runtime. */
@State(Scope.Thread)
public class OptionalAbsent {
  static final Path LIBRARY = Path.of("benchmarks/library/target/library.jar");

  private static final Runnable BARE;
  private static final Runnable PROBED;

  static {
    try {
      ClassLoader alone =
          new URLClassLoader(
              new URL[] {LIBRARY.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
      BARE = (Runnable) alone.loadClass(Loops.Bare.class.getName()).getConstructor().newInstance();
      PROBED =
          (Runnable) alone.loadClass(Loops.Probed.class.getName()).getConstructor().newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException("run this from the root of a built checkout", e);
    }
  }

  /** The nanoseconds that each variant took in an iteration, and how often each ran. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long baseOfTheBareLoop;
    public long withNoRuntime;
  }

  /** Interleaves the variants, since the machine's speed drifts by more than they could differ. */
  @Benchmark
  public void inTurn(Laps laps) {
    laps.baseOfTheBareLoop += OffInALoop.time(OptionalAbsent::bare);
    laps.withNoRuntime += OffInALoop.time(OptionalAbsent::probed);
    laps.laps += OffInALoop.LOOPS_A_TURN;
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private static void bare() {
    BARE.run();
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private static void probed() {
    PROBED.run();
  }
}
