package dev.xstats.weaver;

import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** Opens class files and reads their constant pools. */
final class ClassFiles {
  static final int UTF8 = 1;
  static final int CLASS = 7;
  static final int METHOD = 10;
  static final int INTERFACE_METHOD = 11;

  private static final int MAGIC = 0xCAFEBABE;
  private static final int VERSION_OFFSET = 6;

  private ClassFiles() {}

  /** Also opens a class that is too new to rewrite, whose declarations can still be read. */
  static ClassReader openAnyVersion(byte[] classFile) {
    if (ByteBuffer.wrap(classFile).getInt(0) != MAGIC) {
      throw new IllegalArgumentException("not a class file");
    }
    if (hasKnownVersion(classFile)) {
      return new ClassReader(classFile);
    }
    byte[] older = classFile.clone();
    ByteBuffer.wrap(older).putShort(VERSION_OFFSET, (short) Opcodes.V17);
    return new ClassReader(older);
  }

  static int version(byte[] classFile) {
    return ByteBuffer.wrap(classFile).getChar(VERSION_OFFSET);
  }

  static boolean hasKnownVersion(byte[] classFile) {
    return version(classFile) <= Opcodes.V28;
  }

  /** The offsets of the constants that have one of two tags. */
  static int[] constants(ClassReader reader, int tag, int otherTag) {
    return IntStream.range(1, reader.getItemCount())
        .map(reader::getItem)
        .filter(
            at -> at > 0 && (reader.readByte(at - 1) == tag || reader.readByte(at - 1) == otherTag))
        .toArray();
  }
}
