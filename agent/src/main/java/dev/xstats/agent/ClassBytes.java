package dev.xstats.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Small jobs on class files. */
final class ClassBytes {
  private ClassBytes() {}

  /** The file as text, in which to look for a name. That is far quicker than parsing it. */
  static String asText(byte[] classFile) {
    return new String(classFile, ISO_8859_1);
  }

  /** Changes the name of each class that a file mentions. */
  static byte[] rename(byte[] classFile, UnaryOperator<String> newName) {
    Remapper remapper =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String name) {
            return newName.apply(name);
          }
        };
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(classFile).accept(new ClassRemapper(writer, remapper), 0);
    return writer.toByteArray();
  }

  static String internalName(String name) {
    return name.replace('.', '/');
  }
}
