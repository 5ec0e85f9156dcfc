package dev.xstats.cli.read;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import java.io.IOException;

/**
 * Steps through the fields of a protobuf message, and checks the wire type of each that is read.
 */
final class ProtoFields {
  private final CodedInputStream in;
  private int tag;

  ProtoFields(CodedInputStream in) {
    this.in = in;
  }

  /** Moves to the next field of the innermost message that was entered. */
  boolean next() throws IOException {
    tag = in.readTag();
    return tag != 0;
  }

  int number() {
    return WireFormat.getTagFieldNumber(tag);
  }

  long varint() throws IOException {
    expect(WireFormat.WIRETYPE_VARINT);
    return in.readInt64();
  }

  long fixed64() throws IOException {
    expect(WireFormat.WIRETYPE_FIXED64);
    return in.readFixed64();
  }

  double real() throws IOException {
    return Double.longBitsToDouble(fixed64());
  }

  String text() throws IOException {
    expect(WireFormat.WIRETYPE_LENGTH_DELIMITED);
    return in.readString();
  }

  /**
   * Enters a nested message. Once {@link #next} is at its end, give the result to {@link #leave}.
   */
  int enter() throws IOException {
    expect(WireFormat.WIRETYPE_LENGTH_DELIMITED);
    return in.pushLimit(in.readRawVarint32());
  }

  void leave(int outer) {
    in.popLimit(outer);
  }

  void skip() throws IOException {
    if (!in.skipField(tag)) {
      throw wrongType();
    }
  }

  private void expect(int wireType) throws IOException {
    if (WireFormat.getTagWireType(tag) != wireType) {
      throw wrongType();
    }
  }

  private IOException wrongType() {
    return new InvalidProtocolBufferException("field " + number() + " has the wrong wire type");
  }
}
