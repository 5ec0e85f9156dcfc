package dev.xstats.cli.read;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.xstats.cli.model.BadInputException;
import dev.xstats.output.PerfettoFormat;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Splits a Perfetto trace into whole packets, so that a truncated file is never taken for a damaged
 * one.
 */
final class PacketStream {
  private static final int MAX_PACKET_BYTES = 16 << 20;
  private static final int READ_BYTES = 64 << 10;
  private static final int MAX_VARINT_BYTES = 10;
  private static final int PACKET_TAG =
      PerfettoFormat.Packet.IN_TRACE << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;

  private final InputStream in;
  private byte[] buffer = new byte[READ_BYTES];
  private int start;
  private int filled;
  private long offset;
  private long nextOffset;
  private boolean truncated;

  PacketStream(InputStream in) {
    this.in = in;
  }

  /** Where the packet that is being read begins, in unpacked bytes. */
  long offset() {
    return offset;
  }

  /** Whether the stream ended inside a packet or inside its compressed data. */
  boolean isTruncated() {
    return truncated;
  }

  /** The fields of the next packet, which last until the next call; null after the last. */
  @Nullable CodedInputStream next() throws IOException {
    offset = nextOffset;
    if (!has(1)) {
      return null;
    }
    if (buffer[start] != PACKET_TAG) {
      throw new InvalidProtocolBufferException("no packet begins here");
    }
    int head = 1;
    do {
      if (!has(++head)) {
        return null;
      }
    } while (buffer[start + head - 1] < 0 && head <= MAX_VARINT_BYTES);
    long length =
        head == 2
            ? buffer[start + 1]
            : CodedInputStream.newInstance(buffer, start + 1, head - 1).readUInt64();
    if (length < 0 || length > MAX_PACKET_BYTES) {
      throw new BadInputException(
          "a packet declares " + Long.toUnsignedString(length) + " bytes; the limit is 16 MiB");
    }
    int whole = head + (int) length;
    if (!has(whole)) {
      return null;
    }
    start += whole;
    nextOffset += whole;
    return CodedInputStream.newInstance(buffer, start - (int) length, (int) length);
  }

  private boolean has(int bytes) throws IOException {
    return filled - start >= bytes || fill(bytes);
  }

  private boolean fill(int bytes) throws IOException {
    System.arraycopy(buffer, start, buffer, 0, filled - start);
    filled -= start;
    start = 0;
    try {
      while (filled < bytes) {
        if (filled == buffer.length) {
          buffer = Arrays.copyOf(buffer, Math.min(bytes, 2 * filled));
        }
        int count = in.read(buffer, filled, buffer.length - filled);
        if (count < 0) {
          truncated = filled > 0;
          return false;
        }
        filled += count;
      }
      return true;
    } catch (EOFException e) {
      truncated = true;
      return false;
    }
  }
}
