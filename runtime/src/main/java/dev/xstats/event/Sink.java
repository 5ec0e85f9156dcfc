package dev.xstats.event;

/** Somewhere that events go. One thread at a time calls it. */
public interface Sink {
  /** The name to use in warnings. */
  String label();

  /** Takes the events of a delivery, and settles each as written or failed. */
  void take(Delivery delivery);

  /** Whether it also gets the kinds of event that only a timeline has. */
  default boolean isTimeline() {
    return false;
  }
}
