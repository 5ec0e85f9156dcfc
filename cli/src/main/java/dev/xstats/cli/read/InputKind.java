package dev.xstats.cli.read;

/** The kind of file that a command reads, which picks its files out of a folder. */
public interface InputKind {
  /** A plural for messages, such as "trace files". */
  String plural();

  /** Judges a regular file by its start. */
  boolean recognizes(InputFile file);
}
