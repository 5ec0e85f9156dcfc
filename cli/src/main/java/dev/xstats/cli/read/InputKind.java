package dev.xstats.cli.read;

/** The kind of file that a command reads, which picks its files out of a folder. */
public interface InputKind {
  /** A plural for messages, such as "trace files". */
  String plural();

  /** Whether a regular file is of this kind, to judge by its start. */
  boolean recognizes(InputFile file);
}
