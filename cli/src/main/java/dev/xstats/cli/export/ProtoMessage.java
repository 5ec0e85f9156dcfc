package dev.xstats.cli.export;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** A protobuf message that is being built. It is empty again once it is put into another. */
final class ProtoMessage {
  private static final int BUFFER_BYTES = 256;

  private final Bytes bytes = new Bytes();
  private final CodedOutputStream out = CodedOutputStream.newInstance(bytes, BUFFER_BYTES);
  private boolean empty = true;

  boolean isEmpty() {
    return empty;
  }

  ProtoMessage varint(int field, long value) throws IOException {
    out.writeInt64(field, value);
    return filled();
  }

  ProtoMessage fixed64(int field, long value) throws IOException {
    out.writeFixed64(field, value);
    return filled();
  }

  ProtoMessage real(int field, double value) throws IOException {
    out.writeDouble(field, value);
    return filled();
  }

  ProtoMessage text(int field, String value) throws IOException {
    out.writeString(field, value);
    return filled();
  }

  ProtoMessage message(int field, ProtoMessage inner) throws IOException {
    inner.moveTo(out, field);
    return filled();
  }

  void moveTo(CodedOutputStream target, int field) throws IOException {
    out.flush();
    bytes.moveTo(target, field);
    empty = true;
  }

  private ProtoMessage filled() {
    empty = false;
    return this;
  }

  private static final class Bytes extends ByteArrayOutputStream {
    void moveTo(CodedOutputStream target, int field) throws IOException {
      target.writeByteArray(field, buf, 0, count);
      count = 0;
    }
  }
}
