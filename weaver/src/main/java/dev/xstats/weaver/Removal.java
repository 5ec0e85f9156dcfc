package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Takes calls out of a method. */
final class Removal {
  private Removal() {}

  /** Removes a call but still evaluates its arguments; a result becomes 0. */
  static void ofCall(MethodNode method, MethodInsnNode call) {
    List<Type> operands = new ArrayList<>(List.of(Type.getArgumentTypes(call.desc)));
    if (call.getOpcode() != Opcodes.INVOKESTATIC) {
      operands.add(0, Type.getObjectType(call.owner));
    }
    replace(method, call, operands);
  }

  /** Removes a trace call with all its arguments but the category. */
  static void withArguments(MethodNode method, MethodInsnNode call, TraceArguments arguments) {
    for (AbstractInsnNode node : TraceArguments.nodes(arguments.first(), call).toList()) {
      // Labels and lines stay, since what follows may go by them.
      if (Code.isReal(node) || node instanceof FrameNode) {
        method.instructions.remove(node);
      }
    }
    replace(method, call, List.of(Type.CHAR_TYPE));
  }

  private static void replace(MethodNode method, MethodInsnNode call, List<Type> operands) {
    for (int i = operands.size() - 1; i >= 0; i--) {
      discard(method.instructions, call, operands.get(i).getSize());
    }
    int resultSize = Type.getReturnType(call.desc).getSize();
    if (resultSize > 0) {
      method.instructions.insertBefore(
          call, new InsnNode(resultSize == 2 ? Opcodes.LCONST_0 : Opcodes.ICONST_0));
    }
    method.instructions.remove(call);
  }

  /**
   * Drops the value on top of the stack, if possible by removing the instruction that pushes it.
   */
  private static void discard(InsnList code, AbstractInsnNode at, int size) {
    AbstractInsnNode push = Code.justBefore(at);
    if (push != null && push.getOpcode() == Opcodes.I2L) {
      code.remove(push);
      discard(code, at, 1);
    } else if (push != null && onlyPushes(push)) {
      code.remove(push);
    } else {
      code.insertBefore(at, new InsnNode(size == 2 ? Opcodes.POP2 : Opcodes.POP));
    }
  }

  private static boolean onlyPushes(AbstractInsnNode node) {
    if (node instanceof LdcInsnNode constant) {
      return constant.cst instanceof Number || constant.cst instanceof String;
    }
    return node.getOpcode() >= Opcodes.ACONST_NULL && node.getOpcode() <= Opcodes.ALOAD;
  }
}
