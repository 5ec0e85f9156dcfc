package dev.xstats.benchmarks;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * Hits of Caffeine's {@code getIfPresent}, which all threads make on one cache. Each variant has
 * forks of its own, so that the cache's call of its counter sees one class, as in a program.
 */
@OperationsPerInvocation(CacheGet.KEYS)
public class CacheGet {
  static final int KEYS = 1024;

  /** A full cache. */
  public abstract static class Filled {
    final Integer[] keys = IntStream.range(0, KEYS).boxed().toArray(Integer[]::new);
    final Cache<Integer, Integer> cache;

    Filled(Caffeine<Object, Object> builder) {
      cache = builder.build();
      for (Integer key : keys) {
        cache.put(key, key);
      }
    }

    long getAll() {
      long found = 0;
      for (Integer key : keys) {
        found += get(key) ? 1 : 0;
      }
      return found;
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private boolean get(Integer key) {
      return cache.getIfPresent(key) != null;
    }
  }

  /** Records nothing. */
  @State(Scope.Benchmark)
  public static class Plain extends Filled {
    public Plain() {
      super(Caffeine.newBuilder());
    }
  }

  /** Has Caffeine's own counter. */
  @State(Scope.Benchmark)
  public static class Own extends Filled {
    public Own() {
      super(Caffeine.newBuilder().recordStats());
    }
  }

  /** Has a {@link CacheCounter}. */
  @State(Scope.Benchmark)
  public static class Counted extends Filled {
    public Counted() {
      super(Caffeine.newBuilder().recordStats(CacheCounter::new));
      TotalsCheck.countWith(() -> cache.stats().hitCount());
    }
  }

  @Benchmark
  public long baseWithNoStatistics(Plain cache) {
    return cache.getAll();
  }

  @Benchmark
  public long caffeine(Own cache) {
    return cache.getAll();
  }

  @Benchmark
  public long xstats(Counted cache) {
    return cache.getAll();
  }
}
