package dev.xstats.weaver;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Sends a class's calls of the runtime through a synthetic class beside it, where they do nothing
 * if the runtime is missing or too old. As source that class would be:
 *
 * <pre>{@code
 * final class Pool$XStatsCalls1a2b3c {
 *   static final boolean OFF;
 *
 *   static {
 *     try { Class<?> unused = Guard.class; }
 *     catch (LinkageError noRuntime) { OFF = true; }
 *     catch (Throwable leftToEachCall) {}
 *   }
 *   static Object Region$enter(Object region) {
 *     try { if (!OFF) return ((Region) region).enter(); } catch (LinkageError noRuntime) {}
 *     return null;
 *   }
 * }
 * }</pre>
 *
 * <p>The JIT inlines no method whose signature has a missing class, hence {@code Object}. The name
 * ends in a hash of the methods, since a debugger cannot add one to a class that is loaded.
 */
final class OptionalCalls {
  static final String SUFFIX = "$XStatsCalls";

  private static final String OBJECT = "java/lang/Object";
  private static final String STRING = "java/lang/String";
  private static final String OPTIONAL = "java/util/Optional";
  private static final String LINKAGE_ERROR = "java/lang/LinkageError";
  private static final List<Object> THROWN = List.of(Code.THROWABLE);

  private final ClassNode calls = new ClassNode();

  private OptionalCalls(String name) {
    int access = Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC;
    calls.visit(Opcodes.V1_8, access, name, null, OBJECT, null);
  }

  /** Redirects a class's calls of the runtime, and returns the class that takes them, if any. */
  static Optional<Woven.Companion> redirectAll(ClassNode type) {
    SortedMap<String, MethodInsnNode> called = new TreeMap<>();
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode node : method.instructions) {
        callIn(node).ifPresent(call -> called.put(nameOf(call) + call.desc, call));
      }
    }
    if (called.isEmpty()) {
      return Optional.empty();
    }
    String hash = Integer.toHexString(String.join("", called.keySet()).hashCode());
    OptionalCalls calls = new OptionalCalls(type.name + SUFFIX + hash);
    calls.addInitialiser();
    called.values().forEach(calls::addMethod);
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode node : method.instructions.toArray()) {
        callIn(node).ifPresent(call -> calls.redirect(method, node, call));
      }
    }
    return Optional.of(Woven.Companion.of(calls.calls, type.name));
  }

  /** The call of the runtime that an instruction makes, or makes a method reference for. */
  private static Optional<MethodInsnNode> callIn(AbstractInsnNode node) {
    if (node instanceof MethodInsnNode call
        && call.getOpcode() != Opcodes.INVOKESPECIAL
        && RuntimeTypes.includes(call.owner)) {
      return Optional.of(call);
    }
    if (node instanceof InvokeDynamicInsnNode dynamic
        && dynamic.bsmArgs.length > 1
        && dynamic.bsmArgs[1] instanceof Handle target
        && target.getTag() == Opcodes.H_INVOKESTATIC
        && RuntimeTypes.includes(target.getOwner())) {
      return Optional.of(
          new MethodInsnNode(
              Opcodes.INVOKESTATIC,
              target.getOwner(),
              target.getName(),
              target.getDesc(),
              target.isInterface()));
    }
    return Optional.empty();
  }

  /** The name of the method that takes a call. */
  private static String nameOf(MethodInsnNode call) {
    String owner = call.owner.substring(call.owner.lastIndexOf('/') + 1);
    // Overloads that differ only in the runtime's types would have one descriptor.
    boolean isErased = RuntimeTypes.DESCRIPTOR.matcher(call.desc).find();
    return owner + "$" + call.name + (isErased ? Integer.toHexString(call.desc.hashCode()) : "");
  }

  /** A call's descriptor, with its receiver as the first parameter. */
  private static String withReceiver(MethodInsnNode call) {
    return call.getOpcode() == Opcodes.INVOKESTATIC
        ? call.desc
        : "(L" + call.owner + ";" + call.desc.substring(1);
  }

  private static String descriptorOf(MethodInsnNode call) {
    return RuntimeTypes.DESCRIPTOR.matcher(withReceiver(call)).replaceAll("L" + OBJECT + ";");
  }

  private void redirect(MethodNode method, AbstractInsnNode node, MethodInsnNode call) {
    if (node instanceof InvokeDynamicInsnNode dynamic) {
      dynamic.bsmArgs[1] =
          new Handle(Opcodes.H_INVOKESTATIC, calls.name, nameOf(call), descriptorOf(call), false);
    } else {
      Code code = new Code().invokeStatic(calls.name, nameOf(call), descriptorOf(call));
      method.instructions.insert(call, code.add(cast(Type.getReturnType(call.desc))).list());
      method.instructions.remove(call);
    }
  }

  /** Casts to a type of the runtime, which for a null needs no class. */
  private static Code cast(Type type) {
    boolean isErased =
        type.getSort() == Type.OBJECT && RuntimeTypes.includes(type.getInternalName());
    return isErased
        ? new Code().add(new TypeInsnNode(Opcodes.CHECKCAST, type.getInternalName()))
        : new Code();
  }

  private FieldInsnNode off(int opcode) {
    return new FieldInsnNode(opcode, calls.name, "OFF", "Z");
  }

  private void addInitialiser() {
    calls.fields.add(new FieldNode(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, "OFF", "Z", null, null));
    LabelNode start = new LabelNode();
    LabelNode noRuntime = new LabelNode();
    LabelNode failed = new LabelNode();
    MethodNode method = add("<clinit>", "()V");
    method.instructions =
        new Code()
            .add(start)
            // On JDK 17, C2 counts a class as missing until code from the same jar has resolved it.
            .add(new LdcInsnNode(Type.getObjectType(STRING)))
            .add(new LdcInsnNode(Type.getObjectType(WovenNames.GUARD)))
            .op(Opcodes.POP2, Opcodes.RETURN)
            .target(noRuntime, List.of(), THROWN)
            .op(Opcodes.POP, Opcodes.ICONST_1)
            .add(off(Opcodes.PUTSTATIC))
            .op(Opcodes.RETURN)
            .target(failed, List.of(), THROWN)
            .op(Opcodes.POP, Opcodes.RETURN)
            .list();
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, noRuntime, noRuntime, LINKAGE_ERROR));
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, noRuntime, failed, null));
  }

  private void addMethod(MethodInsnNode call) {
    LabelNode start = new LabelNode();
    LabelNode noRuntime = new LabelNode();
    LabelNode off = new LabelNode();
    Code code = new Code().add(off(Opcodes.GETSTATIC)).jump(Opcodes.IFNE, off).add(start);
    int slot = 0;
    for (Type parameter : Type.getArgumentTypes(withReceiver(call))) {
      code.local(parameter.getOpcode(Opcodes.ILOAD), slot).add(cast(parameter));
      slot += parameter.getSize();
    }
    Type result = Type.getReturnType(call.desc);
    code.add(new MethodInsnNode(call.getOpcode(), call.owner, call.name, call.desc, call.itf))
        .op(result.getOpcode(Opcodes.IRETURN))
        .target(noRuntime, List.of(), THROWN)
        .op(Opcodes.POP)
        .target(off, List.of(), List.of())
        .add(nothing(result))
        .op(result.getOpcode(Opcodes.IRETURN));
    MethodNode method = add(nameOf(call), descriptorOf(call));
    method.instructions = code.list();
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, noRuntime, noRuntime, LINKAGE_ERROR));
  }

  /** Pushes what a call gives where there is no runtime. */
  private static Code nothing(Type result) {
    Code code = new Code();
    if (result.equals(Type.getObjectType(STRING))) {
      code.add(new LdcInsnNode(""));
    } else if (result.equals(Type.getObjectType(OPTIONAL))) {
      code.invokeStatic(OPTIONAL, "empty", "()L" + OPTIONAL + ";");
    } else if (result.getSize() > 0) {
      code.pushZero(Frames.of(result));
    }
    return code;
  }

  private MethodNode add(String name, String descriptor) {
    MethodNode method = new MethodNode(Opcodes.ACC_STATIC, name, descriptor, null, null);
    calls.methods.add(method);
    return method;
  }
}
