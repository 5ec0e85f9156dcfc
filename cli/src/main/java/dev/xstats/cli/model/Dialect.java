package dev.xstats.cli.model;

/** Which library wrote a trace. */
public enum Dialect {
  /** One thread does a barrier for its whole rank, and a region covers the whole file. */
  GASNET,
  /** Each thread has its own barriers and regions. */
  XSTATS
}
