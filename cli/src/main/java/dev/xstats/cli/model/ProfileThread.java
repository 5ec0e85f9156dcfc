package dev.xstats.cli.model;

import java.util.Comparator;

/**
 * The node, context and thread that a profile file belongs to. A static profile may stand for a
 * whole node.
 */
public record ProfileThread(int node, int context, int thread)
    implements Comparable<ProfileThread> {
  private static final int NONE = -1;
  private static final Comparator<ProfileThread> ORDER =
      Comparator.comparingInt(ProfileThread::node)
          .thenComparingInt(ProfileThread::context)
          .thenComparingInt(ProfileThread::thread);

  public static ProfileThread wholeNode(int node) {
    return new ProfileThread(node, NONE, NONE);
  }

  public boolean isWholeNode() {
    return context == NONE;
  }

  /** Joins the node, context and thread numbers, as in a file's name or in a dump. */
  public String join(char separator) {
    return isWholeNode()
        ? Integer.toString(node)
        : Integer.toString(node) + separator + context + separator + thread;
  }

  @Override
  public int compareTo(ProfileThread other) {
    return ORDER.compare(this, other);
  }
}
