package dev.xstats.benchmarks;

/** The labels of {@link Served}. */
enum Op {
  GET,
  PUT,
  SCAN,
  DELETE
}
