package dev.xstats.benchmarks;

import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A benchmark thread's own data. */
@State(Scope.Thread)
public class PerThread {
  long plain;

  /** Walks 0 to 1023 in a scattered order, cheaply. */
  long nextValue() {
    plain += 617;
    return plain & 1023;
  }
}
