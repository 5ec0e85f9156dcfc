package dev.xstats.output;

import java.util.BitSet;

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

  Sequence(long id) {
    this.id = id;
  }
}
