package dev.xstats.cli.model;

/** Receives warnings about input that could still be read. */
@FunctionalInterface
public interface Notices {
  void add(String message);
}
