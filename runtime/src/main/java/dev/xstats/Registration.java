package dev.xstats;

/** Undoes the call that returned it. Only XStats implements this interface. */
public interface Registration extends AutoCloseable {
  /** Removes what was added. A second call does nothing. */
  @Override
  void close();
}
