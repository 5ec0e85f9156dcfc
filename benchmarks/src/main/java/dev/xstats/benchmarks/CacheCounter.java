package dev.xstats.benchmarks;

import com.github.benmanes.caffeine.cache.RemovalCause;
import com.github.benmanes.caffeine.cache.stats.CacheStats;
import com.github.benmanes.caffeine.cache.stats.StatsCounter;
import dev.xstats.StatValue;
import dev.xstats.annotations.Counter;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;

/** All of Caffeine's statistics, on an instance with no name. */
final class CacheCounter implements StatsCounter {
  @StatsTable(instances = true, alwaysOn = "all")
  enum Cached {
    @Counter
    HIT,
    @Counter
    MISS,
    @TimeVal
    LOAD,
    @TimeVal
    FAILED_LOAD,
    @IntVal(desc = "weight")
    EVICTION
  }

  private final CachedStats.Instance stats = CachedStats.newInstance();

  @Override
  public void recordHits(int count) {
    stats.countHit(count);
  }

  @Override
  public void recordMisses(int count) {
    stats.countMiss(count);
  }

  @Override
  public void recordLoadSuccess(long nanos) {
    stats.recordLoadNanos(nanos);
  }

  @Override
  public void recordLoadFailure(long nanos) {
    stats.recordFailedLoadNanos(nanos);
  }

  @Override
  public void recordEviction(int weight, RemovalCause cause) {
    stats.recordEviction(weight);
  }

  @Override
  public CacheStats snapshot() {
    StatValue loads = stats.readLifetime(CachedStats.LOAD);
    StatValue failed = stats.readLifetime(CachedStats.FAILED_LOAD);
    StatValue evictions = stats.readLifetime(CachedStats.EVICTION);
    return CacheStats.of(
        stats.lifetimeCount(CachedStats.HIT),
        stats.lifetimeCount(CachedStats.MISS),
        loads.count(),
        failed.count(),
        loads.sum() + failed.sum(),
        evictions.count(),
        evictions.sum());
  }
}
