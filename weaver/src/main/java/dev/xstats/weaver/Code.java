package dev.xstats.weaver;

import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Builds a run of instructions, and answers small questions about existing ones. */
final class Code {
  static final String THROWABLE = "java/lang/Throwable";

  private final InsnList list = new InsnList();

  /** The instructions, which move out of this object when they are inserted. */
  InsnList list() {
    return list;
  }

  Code add(AbstractInsnNode node) {
    list.add(node);
    return this;
  }

  Code add(Code more) {
    list.add(more.list);
    return this;
  }

  Code op(int... opcodes) {
    for (int opcode : opcodes) {
      add(new InsnNode(opcode));
    }
    return this;
  }

  Code local(int opcode, int slot) {
    return add(new VarInsnNode(opcode, slot));
  }

  /** Moves values of a frame's types from the stack into the locals from {@code slot} on. */
  Code storeAll(List<Object> types, int slot) {
    for (int i = types.size() - 1; i >= 0; i--) {
      local(Frames.opcode(Opcodes.ISTORE, types.get(i)), slot + Frames.size(types.subList(0, i)));
    }
    return this;
  }

  /** Pushes the values that {@link #storeAll} stored. */
  Code loadAll(List<Object> types, int slot) {
    for (int i = 0; i < types.size(); i++) {
      local(Frames.opcode(Opcodes.ILOAD, types.get(i)), slot + Frames.size(types.subList(0, i)));
    }
    return this;
  }

  /** Pushes 0 or null, for a frame's type. */
  void pushZero(Object type) {
    List<Object> numbers = List.of(Opcodes.INTEGER, Opcodes.LONG, Opcodes.FLOAT, Opcodes.DOUBLE);
    int[] zeros = {Opcodes.ICONST_0, Opcodes.LCONST_0, Opcodes.FCONST_0, Opcodes.DCONST_0};
    op(type instanceof String ? Opcodes.ACONST_NULL : zeros[numbers.indexOf(type)]);
  }

  Code jump(int opcode, LabelNode target) {
    return add(new JumpInsnNode(opcode, target));
  }

  Code invokeStatic(String owner, String name, String descriptor) {
    return add(new MethodInsnNode(Opcodes.INVOKESTATIC, owner, name, descriptor, false));
  }

  Code push(int value) {
    if (value >= -1 && value <= 5) {
      return op(Opcodes.ICONST_0 + value);
    }
    if (value != (short) value) {
      return add(new LdcInsnNode(value));
    }
    return add(new IntInsnNode(value == (byte) value ? Opcodes.BIPUSH : Opcodes.SIPUSH, value));
  }

  Code push(Position position) {
    return add(new LdcInsnNode(position.file())).push(position.line());
  }

  /** A label that is jumped to, with its frame. */
  Code target(LabelNode label, List<Object> locals, List<Object> stack) {
    return add(label)
        .add(
            new FrameNode(
                Opcodes.F_NEW, locals.size(), locals.toArray(), stack.size(), stack.toArray()));
  }

  /** Whether a node is an instruction, and not a label, line or frame. */
  static boolean isReal(AbstractInsnNode node) {
    return node.getOpcode() >= 0;
  }

  /** The instruction that always runs just before this node, if no jump can come between. */
  static @Nullable AbstractInsnNode justBefore(AbstractInsnNode node) {
    AbstractInsnNode before = node.getPrevious();
    while (before instanceof LabelNode || before instanceof LineNumberNode) {
      before = before.getPrevious();
    }
    return before instanceof FrameNode ? null : before;
  }

  /** The first instruction after a label. */
  static AbstractInsnNode firstAfter(LabelNode label) {
    AbstractInsnNode node = label;
    while (!isReal(node)) {
      node = node.getNext();
    }
    return node;
  }

  /** The character that is on top of the stack at a node, if it is a constant. */
  static OptionalInt constantBefore(AbstractInsnNode node) {
    AbstractInsnNode push = justBefore(node);
    if (push instanceof IntInsnNode small && push.getOpcode() != Opcodes.NEWARRAY) {
      return OptionalInt.of(small.operand);
    }
    return OptionalInt.empty();
  }

  static int firstLine(MethodNode method) {
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof LineNumberNode entry) {
        return entry.line;
      }
    }
    return 0;
  }

  /** Whether every method of a class has frames where its jumps land, as it must from Java 7. */
  static boolean hasFrames(ClassNode type) {
    return (type.version & 0xFFFF) >= Opcodes.V1_7;
  }

  static boolean has(int access, int flags) {
    return (access & flags) != 0;
  }

  static boolean isConstructor(MethodNode method) {
    return method.name.equals("<init>");
  }
}
