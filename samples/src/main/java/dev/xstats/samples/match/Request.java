package dev.xstats.samples.match;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A send or a receive that has been started. */
public final class Request {
  final boolean isSend;
  final int peer;
  final int tag;
  private double @Nullable [] words;

  Request(boolean isSend, int peer, int tag) {
    this.isSend = isSend;
    this.peer = peer;
    this.tag = tag;
  }

  void complete(double[] message) {
    words = message;
  }

  boolean isComplete() {
    return words != null;
  }

  double[] words() {
    return Objects.requireNonNull(words);
  }
}
