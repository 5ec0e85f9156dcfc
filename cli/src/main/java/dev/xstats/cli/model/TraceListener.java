package dev.xstats.cli.model;

/** Receives the meaningful lines of trace files, in file order. */
public interface TraceListener {
  void beginFile(String name);

  /** The start banner of a rank, which is there even if the rank traced nothing. */
  void rankStarted(Dialect dialect, int rank);

  /** Ends a file of XStats, which is this piece of its rank's trace. */
  void endFile(int rank, long piece);

  void identity(Identity identity);

  void region(Dialect dialect, ThreadId thread, boolean entered);

  void event(TraceEvent event);

  /** Says which table the later events of a rank's row are of, in this file. */
  default void rowOf(int rank, String row, String table) {}
}
