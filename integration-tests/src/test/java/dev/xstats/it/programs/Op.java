package dev.xstats.it.programs;

/** The labels of {@link Server}. */
public enum Op {
  GET,
  PUT,
  /** A constant with a body is of a subclass. */
  DELETE {}
}
