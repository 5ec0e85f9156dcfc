package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * The arguments of a constant format, taken out of their array and boxes so that the runtime can
 * copy them with no allocation. All are evaluated first, so none can throw or trace in the middle
 * of the copying:
 *
 * <pre>{@code
 * long a = ...; Object b = ...;
 * endMessage(add(add(beginMessage(category, format), a, 'J'), b), file, line);
 * }</pre>
 */
final class UnpackedArguments {
  private static final String OBJECT = "java/lang/Object";
  private static final String MESSAGE = "L" + OBJECT + ";";
  private static final String ARRAY = "[Ljava/lang/Object;";
  private static final String PACKED = "(CLjava/lang/String;" + ARRAY + ")V";

  /** As many as the runtime copies. */
  private static final int MOST_ARGUMENTS = 16;

  /** The category and the format, which are all that lies under the array on the stack. */
  private static final int LEADING = 2;

  /** The array, its duplicate and an index lie under an element while it is evaluated. */
  private static final int UNDER_ELEMENT = 3;

  private static final Map<String, String> BOXES =
      Map.of(
          "Z", "java/lang/Boolean",
          "B", "java/lang/Byte",
          "C", "java/lang/Character",
          "S", "java/lang/Short",
          "I", "java/lang/Integer",
          "J", "java/lang/Long",
          "F", "java/lang/Float",
          "D", "java/lang/Double");

  private final MethodNode method;
  private final MethodInsnNode call;
  private final List<Type> types = new ArrayList<>();

  /** The instructions that make and fill the array. */
  private final List<AbstractInsnNode> packing = new ArrayList<>();

  /** For each frame inside an argument, how many arguments come before that one. */
  private final Map<FrameNode, Integer> innerFrames = new HashMap<>();

  private UnpackedArguments(MethodNode method, MethodInsnNode call) {
    this.method = method;
    this.call = call;
  }

  /**
   * Makes a call take its arguments straight from the stack, until {@link #trace} replaces it; that
   * outdates {@code frames}. Null, with nothing changed, unless the format is a constant and the
   * array is made in the call.
   */
  static @Nullable UnpackedArguments of(
      MethodNode method, MethodInsnNode call, TraceArguments arguments, FrameAnalysis frames) {
    if (!call.desc.equals(PACKED) || !arguments.isSkippable() || frames.heightAfter(call) != 0) {
      return null;
    }
    UnpackedArguments unpacked = new UnpackedArguments(method, call);
    Iterator<AbstractInsnNode> code =
        TraceArguments.nodes(arguments.first(), call)
            .filter(node -> Code.isReal(node) || node instanceof FrameNode)
            .iterator();
    if (!unpacked.match(code, frames)) {
      return null;
    }
    unpacked.unpack();
    return unpacked;
  }

  private boolean match(Iterator<AbstractInsnNode> code, FrameAnalysis frames) {
    if (!(next(code) instanceof LdcInsnNode format && format.cst instanceof String)) {
      return false;
    }
    int length = matchInt(code);
    if (length < 0
        || length > MOST_ARGUMENTS
        || !(next(code) instanceof TypeInsnNode array)
        || array.getOpcode() != Opcodes.ANEWARRAY
        || !array.desc.equals(OBJECT)) {
      return false;
    }
    packing.add(array);
    while (types.size() < length) {
      if (!matchElement(code, frames)) {
        return false;
      }
    }
    return !code.hasNext();
  }

  private boolean matchElement(Iterator<AbstractInsnNode> code, FrameAnalysis frames) {
    AbstractInsnNode dup = next(code);
    if (dup == null || dup.getOpcode() != Opcodes.DUP || matchInt(code) != types.size()) {
      return false;
    }
    packing.add(dup);
    while (code.hasNext()) {
      AbstractInsnNode node = code.next();
      if (node instanceof FrameNode frame) {
        if (frame.stack.size() < LEADING + UNDER_ELEMENT) {
          return false;
        }
        innerFrames.put(frame, types.size());
      } else if (node.getOpcode() == Opcodes.AASTORE && frames.heightAfter(node) == LEADING + 1) {
        packing.add(node);
        types.add(matchBoxing(Code.justBefore(node)));
        return true;
      }
    }
    return false;
  }

  /** The primitive that an instruction boxes, or else {@code Object}. */
  private Type matchBoxing(@Nullable AbstractInsnNode node) {
    if (node instanceof MethodInsnNode boxing && boxing.name.equals("valueOf")) {
      String primitive = boxing.desc.substring(1, 2);
      if (boxing.owner.equals(BOXES.get(primitive)) && boxing.desc.equals(valueOf(primitive))) {
        packing.add(boxing);
        return Type.getType(primitive);
      }
    }
    return Type.getObjectType(OBJECT);
  }

  private static String valueOf(String primitive) {
    return "(" + primitive + ")L" + BOXES.get(primitive) + ";";
  }

  /** The constant that the next instruction pushes, or -1. */
  private int matchInt(Iterator<AbstractInsnNode> code) {
    AbstractInsnNode push = next(code);
    if (push == null) {
      return -1;
    }
    packing.add(push);
    int opcode = push.getOpcode();
    return opcode >= Opcodes.ICONST_0 && opcode <= Opcodes.ICONST_5
        ? opcode - Opcodes.ICONST_0
        : Code.constantBefore(push.getNext()).orElse(-1);
  }

  private static @Nullable AbstractInsnNode next(Iterator<AbstractInsnNode> code) {
    return code.hasNext() ? code.next() : null;
  }

  private void unpack() {
    packing.forEach(method.instructions::remove);
    innerFrames.forEach(
        (frame, before) -> {
          frame.stack.subList(LEADING, LEADING + UNDER_ELEMENT).clear();
          frame.stack.addAll(LEADING, types.stream().limit(before).map(Frames::of).toList());
        });
    call.desc = PACKED.replace(ARRAY, String.join("", types.stream().map(Type::toString).toList()));
  }

  /**
   * The code to replace the call by.
   *
   * @param beginner the class whose {@code beginMessage} tests the mask
   * @param slot the first free local
   */
  Code trace(String beginner, Position position, int slot) {
    List<Object> operands = Frames.parameters(call.desc);
    method.maxLocals = Math.max(method.maxLocals, slot + Frames.size(operands));
    Code code =
        new Code()
            .storeAll(operands.subList(LEADING, operands.size()), slot)
            .invokeStatic(beginner, WovenNames.BEGIN_MESSAGE, "(CLjava/lang/String;)" + MESSAGE);
    int next = slot;
    for (Type type : types) {
      code.local(type.getOpcode(Opcodes.ILOAD), next);
      next += type.getSize();
      String taken = type.getDescriptor();
      if (type.getSort() != Type.OBJECT) {
        boolean isFloating = type.getSort() == Type.FLOAT || type.getSort() == Type.DOUBLE;
        if (type.getSize() == 1) {
          code.op(isFloating ? Opcodes.F2D : Opcodes.I2L);
        }
        code.push(taken.charAt(0));
        taken = isFloating ? "DC" : "JC";
      }
      code.invokeStatic(WovenNames.WEAVING, "add", "(" + MESSAGE + taken + ")" + MESSAGE);
    }
    return code.push(position)
        .invokeStatic(
            WovenNames.WEAVING, "endMessage", WeavingContext.withPosition("(" + MESSAGE + ")V"));
  }
}
