package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Lists of types as expanded frames hold them, where a long or a double is one entry. */
final class Frames {
  private Frames() {}

  static int size(Object type) {
    return Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type) ? 2 : 1;
  }

  /** The slots that values of these types take. */
  static int size(List<Object> types) {
    return types.stream().mapToInt(Frames::size).sum();
  }

  /** A type as a frame lists it. */
  static Object of(Type type) {
    return switch (type.getSort()) {
      case Type.OBJECT, Type.ARRAY -> type.getInternalName();
      case Type.LONG -> Opcodes.LONG;
      case Type.FLOAT -> Opcodes.FLOAT;
      case Type.DOUBLE -> Opcodes.DOUBLE;
      default -> Opcodes.INTEGER;
    };
  }

  /** The types of the parameters in a method's descriptor. */
  static List<Object> parameters(String descriptor) {
    return Arrays.stream(Type.getArgumentTypes(descriptor)).map(Frames::of).toList();
  }

  /** The variant for a frame's type of an opcode for ints, such as {@code ILOAD}. */
  static int opcode(int forInt, Object type) {
    List<Object> primitives = List.of(Opcodes.INTEGER, Opcodes.LONG, Opcodes.FLOAT, Opcodes.DOUBLE);
    // The JVM numbers the variants in this order, with the one for references last.
    return forInt + (primitives.contains(type) ? primitives.indexOf(type) : primitives.size());
  }

  /** The locals with more at a slot that lies past all of them. */
  static List<Object> withLocals(List<Object> locals, int slot, List<Object> more) {
    if (more.isEmpty()) {
      return locals; // Padding alone could reach past the method's last local.
    }
    List<Object> all = new ArrayList<>(locals);
    all.addAll(Collections.nCopies(slot - size(locals), Opcodes.TOP));
    all.addAll(more);
    return all;
  }
}
