package dev.xstats.benchmarks;

import java.util.function.Function;

/** Four meters. The JIT trusts a record's fields, so each is as constant as a static field. */
record FourMeters<T>(T a, T b, T c, T d) {
  static <T> FourMeters<T> of(Function<String, T> maker) {
    return new FourMeters<>(maker.apply("a"), maker.apply("b"), maker.apply("c"), maker.apply("d"));
  }
}
