package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The private methods through which a class calls {@code Weaving}. They catch the error of a
 * runtime that is too old to have it, and go on without the source line.
 *
 * <p>An instance method gets an instance shim. A static one would wait for the class's initialiser,
 * which may itself be waiting for that thread.
 */
final class Shims {
  private static final String BLAME = "blame";
  private static final String BLAME_DESCRIPTOR = "(Ljava/lang/String;I)[I";
  private static final String LINKAGE_ERROR = "java/lang/LinkageError";

  private final ClassNode type;

  Shims(ClassNode type) {
    this.type = type;
  }

  /** Whether the class can have private methods. */
  boolean arePossible() {
    return !Code.has(type.access, Opcodes.ACC_INTERFACE) || (type.version & 0xFFFF) >= Opcodes.V1_8;
  }

  /** Whether a method has {@code this} in its first local throughout. */
  static boolean hasThis(MethodNode method) {
    return !Code.has(method.access, Opcodes.ACC_STATIC)
        && !Code.isConstructor(method)
        && Arrays.stream(method.instructions.toArray()).noneMatch(Shims::losesFirstLocal);
  }

  private static boolean losesFirstLocal(AbstractInsnNode node) {
    if (node instanceof FrameNode frame) {
      return frame.local.isEmpty() || !(frame.local.get(0) instanceof String);
    }
    return node instanceof VarInsnNode local && local.var == 0 && node.getOpcode() != Opcodes.ALOAD;
  }

  static boolean isBlame(@Nullable AbstractInsnNode node) {
    return node instanceof MethodInsnNode call && call.name.startsWith(Linkage.PREFIX + BLAME);
  }

  /** Pushes the result of {@code Weaving.blame}. */
  Code blame(boolean onThis, Position position) {
    Code code = onThis ? new Code().local(Opcodes.ALOAD, 0) : new Code();
    return code.push(position).add(call(BLAME, BLAME_DESCRIPTOR, onThis));
  }

  /** Stands in for a call of {@code Trace.message} or {@code printf}. */
  Code trace(MethodInsnNode call, boolean onThis, Position position) {
    Code invoke =
        new Code().push(position).add(call(call.name, Targets.withPosition(call.desc), onThis));
    if (!onThis) {
      return invoke;
    }
    // The receiver has to get beneath two or three arguments; with three, the last is copied too.
    Code code = new Code().local(Opcodes.ALOAD, 0);
    return Type.getArgumentCount(call.desc) == 2
        ? code.op(Opcodes.DUP_X2, Opcodes.POP).add(invoke)
        : code.op(Opcodes.DUP2_X2, Opcodes.POP).add(invoke).op(Opcodes.POP);
  }

  private MethodInsnNode call(String target, String descriptor, boolean onThis) {
    String name = Linkage.PREFIX + target + (onThis ? "$this" : "");
    if (type.methods.stream().noneMatch(method -> method.name.equals(name))) {
      int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC | (onThis ? 0 : Opcodes.ACC_STATIC);
      type.methods.add(
          define(new MethodNode(access, name, descriptor, null, null), target, onThis));
    }
    return new MethodInsnNode(
        onThis ? Opcodes.INVOKESPECIAL : Opcodes.INVOKESTATIC,
        type.name,
        name,
        descriptor,
        Code.has(type.access, Opcodes.ACC_INTERFACE));
  }

  private MethodNode define(MethodNode shim, String target, boolean onThis) {
    List<Type> parameters = List.of(Type.getArgumentTypes(shim.desc));
    List<Object> locals = new ArrayList<>(onThis ? List.of(type.name) : List.of());
    int first = locals.size();
    for (Type parameter : parameters) {
      locals.add(parameter.getSort() >= Type.ARRAY ? parameter.getInternalName() : Opcodes.INTEGER);
    }
    LabelNode start = new LabelNode();
    LabelNode handler = new LabelNode();
    LabelNode off = new LabelNode();
    Code code = new Code().add(start);
    if (target.equals(BLAME)) {
      // Every runtime has this test, so an old one throws only while it is tracing.
      code.push('U').invokeStatic(Linkage.TRACE, "enabled", "(C)Z").jump(Opcodes.IFEQ, off);
    }
    code.add(load(parameters, first))
        .invokeStatic(Linkage.WEAVING, target, shim.desc)
        .op(Type.getReturnType(shim.desc).getOpcode(Opcodes.IRETURN))
        .target(handler, locals, List.of(LINKAGE_ERROR))
        .op(Opcodes.POP);
    if (target.equals(BLAME)) {
      code.target(off, locals, List.of()).op(Opcodes.ACONST_NULL, Opcodes.ARETURN);
    } else {
      List<Type> original = parameters.subList(0, parameters.size() - 2);
      String descriptor = Type.getMethodDescriptor(Type.VOID_TYPE, original.toArray(Type[]::new));
      code.add(load(original, first))
          .invokeStatic(Linkage.TRACE, target, descriptor)
          .op(Opcodes.RETURN);
    }
    shim.instructions = code.list();
    shim.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, LINKAGE_ERROR));
    return shim;
  }

  private static Code load(List<Type> parameters, int first) {
    Code code = new Code();
    for (int i = 0; i < parameters.size(); i++) {
      code.local(parameters.get(i).getOpcode(Opcodes.ILOAD), first + i);
    }
    return code;
  }
}
