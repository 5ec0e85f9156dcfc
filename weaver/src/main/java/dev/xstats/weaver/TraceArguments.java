package dev.xstats.weaver;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The code that evaluates what follows the category in a trace call.
 *
 * @param first its first node; the category is on top of the stack there
 * @param category the category, if it is a constant
 * @param isSkippable whether the code assigns nothing, so that the rest of the method cannot tell
 *     whether it ran
 */
record TraceArguments(AbstractInsnNode first, OptionalInt category, boolean isSkippable) {
  /** javac's accessors that only read end in 00. */
  private static final Pattern WRITING_ACCESSOR = Pattern.compile("access\\$\\d+(?<!00)");

  /** Walks back from a call to the instruction that pushed its category. */
  static TraceArguments of(MethodInsnNode call, FrameAnalysis frames) {
    TraceArguments unknown = new TraceArguments(call, OptionalInt.empty(), false);
    int categoryHeight = frames.heightAfter(call) + 1;
    AbstractInsnNode first = call;
    for (AbstractInsnNode node = call.getPrevious(); node != null; node = node.getPrevious()) {
      if (!Code.isReal(node)) {
        continue;
      }
      int height = frames.heightAfter(node);
      if (height >= 0 && height - slotsRearranged(node) < categoryHeight) {
        return unknown;
      }
      if (height == categoryHeight && pushes(node)) {
        return isSelfContained(first, call, frames)
            ? new TraceArguments(
                first,
                Code.constantBefore(first),
                nodes(first, call).noneMatch(TraceArguments::assigns))
            : unknown;
      }
      first = node.getOpcode() == Opcodes.NEW ? node.getPrevious() : node;
    }
    return unknown;
  }

  /**
   * Whether the code only loads and calculates, so that it cannot fail and the JIT drops it while
   * the message is off.
   */
  boolean areFree(ClassNode type, MethodNode method, MethodInsnNode call) {
    boolean isStatic = Code.has(method.access, Opcodes.ACC_STATIC);
    return nodes(first, call)
        .filter(Code::isReal)
        .allMatch(
            node ->
                node instanceof FieldInsnNode read
                    ? isPlainField(type, read) && (isStatic ? isStaticRead(read) : isOfThis(read))
                    : isFree(node));
  }

  private static boolean isPlainField(ClassNode type, FieldInsnNode read) {
    return read.owner.equals(type.name)
        && type.fields.stream()
            .anyMatch(
                field ->
                    field.name.equals(read.name) && !Code.has(field.access, Opcodes.ACC_VOLATILE));
  }

  /**
   * Only a static method can be sure that such a read does not wait for the class's initialiser.
   */
  private static boolean isStaticRead(FieldInsnNode read) {
    return read.getOpcode() == Opcodes.GETSTATIC;
  }

  private static boolean isOfThis(FieldInsnNode read) {
    return !isStaticRead(read)
        && Code.justBefore(read) instanceof VarInsnNode load
        && load.var == 0;
  }

  private static boolean isFree(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    if (node instanceof LdcInsnNode constant) {
      return constant.cst instanceof String || constant.cst instanceof Number;
    }
    return opcode <= Opcodes.ALOAD
        || (opcode >= Opcodes.IADD && opcode <= Opcodes.DMUL)
        || (opcode >= Opcodes.INEG && opcode <= Opcodes.I2S)
        || opcode == Opcodes.FDIV
        || opcode == Opcodes.DDIV;
  }

  /** The nodes from {@code first} up to the call. */
  static Stream<AbstractInsnNode> nodes(AbstractInsnNode first, MethodInsnNode call) {
    return Stream.iterate(first, node -> !node.equals(call), AbstractInsnNode::getNext);
  }

  /** Whether all that leads into the code comes from inside it, and all its jumps stay there. */
  private static boolean isSelfContained(
      AbstractInsnNode first, MethodInsnNode call, FrameAnalysis frames) {
    Map<LabelNode, Integer> fromOutside = new HashMap<>();
    for (AbstractInsnNode node : nodes(first, call).toList()) {
      if (node instanceof LabelNode label) {
        fromOutside.merge(label, frames.referencesTo(label), Integer::sum);
      }
      FrameAnalysis.targetsOf(node).forEach(target -> fromOutside.merge(target, -1, Integer::sum));
    }
    return fromOutside.values().stream().allMatch(count -> count == 0);
  }

  /** How many slots, from the top of the stack that it leaves, an instruction has moved. */
  private static int slotsRearranged(AbstractInsnNode node) {
    return switch (node.getOpcode()) {
      case Opcodes.SWAP -> 2;
      case Opcodes.DUP_X1 -> 3;
      case Opcodes.DUP_X2 -> 4;
      case Opcodes.DUP2_X1 -> 5;
      case Opcodes.DUP2_X2 -> 6;
      default -> 0;
    };
  }

  private static boolean pushes(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    if (node instanceof MethodInsnNode method) {
      return !method.desc.endsWith(")V");
    }
    if (node instanceof InvokeDynamicInsnNode dynamic) {
      return !dynamic.desc.endsWith(")V");
    }
    return !(node instanceof JumpInsnNode
        || stores(opcode)
        || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.POP2)
        || opcode == Opcodes.NOP);
  }

  /**
   * Whether an instruction is a sign of an assignment. Array stores are not, since they also fill
   * the array of arguments.
   */
  private static boolean assigns(AbstractInsnNode node) {
    return stores(node.getOpcode())
        || slotsRearranged(node) > 0
        || node instanceof TableSwitchInsnNode
        || node instanceof LookupSwitchInsnNode
        || (node instanceof MethodInsnNode call && WRITING_ACCESSOR.matcher(call.name).matches());
  }

  private static boolean stores(int opcode) {
    return (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE)
        || opcode == Opcodes.IINC
        || opcode == Opcodes.PUTFIELD
        || opcode == Opcodes.PUTSTATIC
        || opcode == Opcodes.MONITORENTER
        || opcode == Opcodes.MONITOREXIT;
  }
}
