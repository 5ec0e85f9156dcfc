package dev.xstats.cli.model;

/** What a report's figures measure. */
public enum Unit {
  BYTES,
  MICROSECONDS,
  NUMBER
}
