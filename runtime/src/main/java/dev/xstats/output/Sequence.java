package dev.xstats.output;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A track of spans and instants, and the state that a reader keeps for its packets. */
final class Sequence {
  /** Both the sequence's id and the track's uuid. */
  final long id;

  /** The time of its last event, in nanoseconds from the origin. */
  long time;

  /** How many of its spans have begun in the file and not ended. */
  int depth;

  /** The fields that each of its events' packets has, encoded, and how many bytes they are. */
  long stamp;

  int stampBytes;

  // All that follows the time in the packet of a plain end, encoded, and how many bytes that is.
  long end;
  long restOfEnd;
  int endBytes;

  // The iids that it has defined.
  final BitSet names = new BitSet();
  final BitSet locations = new BitSet(0);
  long categories;
  long annotations;

  final @Nullable Sequence parent;

  /** Appends the fields of its track's descriptor. */
  final Runnable description;

  /** Tells the piece of the file in which it was last described. */
  int generation = -1;

  Sequence(long id, @Nullable Sequence parent, Runnable description) {
    this.id = id;
    this.parent = parent;
    this.description = description;
  }

  void forgetDefinitions() {
    names.clear();
    locations.clear();
    categories = 0;
    annotations = 0;
    depth = 0;
  }
}
