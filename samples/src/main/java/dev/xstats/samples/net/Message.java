package dev.xstats.samples.net;

/** What nodes send each other. */
public sealed interface Message {
  /** Asks the receiver to store {@code words} at {@code offset}. */
  @SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
  record Put(int sender, int offset, double[] words) implements Message {}

  /** Asks the receiver for words, to be stored at {@code replyOffset} of the sender. */
  record Get(int sender, int offset, int length, int replyOffset) implements Message {}

  /** Ends a transfer, with the words of a get or none. */
  @SuppressWarnings("ArrayRecordComponent")
  record Reply(int offset, double[] words) implements Message {}

  /** Words for the receive that names the same sender and tag; {@code sequence} counts from 0. */
  @SuppressWarnings("ArrayRecordComponent")
  record Tagged(int sender, int sequence, int tag, double[] words) implements Message {}

  /** Says that the sender has reached the barrier with this number. */
  record Arrival(int barrier) implements Message {}
}
