package dev.xstats.cli.model;

/** Takes what the user should know about input that was read all the same. */
@FunctionalInterface
public interface Notices {
  void add(String message);
}
