package dev.xstats.samples.net;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Encodes messages as bytes, and decodes them. */
final class Wire {
  private Wire() {}

  static void write(Message message, DataOutput out) throws IOException {
    if (message instanceof Message.Put put) {
      writeInts(out, 'P', put.sender(), put.offset());
      writeWords(out, put.words());
    } else if (message instanceof Message.Get get) {
      writeInts(out, 'G', get.sender(), get.offset(), get.length(), get.replyOffset());
    } else if (message instanceof Message.Reply reply) {
      writeInts(out, 'R', reply.offset());
      writeWords(out, reply.words());
    } else if (message instanceof Message.Tagged tagged) {
      writeInts(out, 'T', tagged.sender(), tagged.sequence(), tagged.tag());
      writeWords(out, tagged.words());
    } else if (message instanceof Message.Arrival arrival) {
      writeInts(out, 'B', arrival.barrier());
    }
  }

  static Message read(DataInput in) throws IOException {
    int type = in.readInt();
    return switch (type) {
      case 'P' -> new Message.Put(in.readInt(), in.readInt(), readWords(in));
      case 'G' -> new Message.Get(in.readInt(), in.readInt(), in.readInt(), in.readInt());
      case 'R' -> new Message.Reply(in.readInt(), readWords(in));
      case 'T' -> new Message.Tagged(in.readInt(), in.readInt(), in.readInt(), readWords(in));
      case 'B' -> new Message.Arrival(in.readInt());
      default -> throw new IOException("Unknown message type " + type);
    };
  }

  private static void writeInts(DataOutput out, int... values) throws IOException {
    for (int value : values) {
      out.writeInt(value);
    }
  }

  private static void writeWords(DataOutput out, double[] words) throws IOException {
    out.writeInt(words.length);
    for (double word : words) {
      out.writeDouble(word);
    }
  }

  private static double[] readWords(DataInput in) throws IOException {
    double[] words = new double[in.readInt()];
    for (int i = 0; i < words.length; i++) {
      words[i] = in.readDouble();
    }
    return words;
  }
}
