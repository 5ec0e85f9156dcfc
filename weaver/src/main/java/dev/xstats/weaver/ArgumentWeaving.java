package dev.xstats.weaver;

import java.util.function.Predicate;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Has a region pass its arguments to the runtime, just after its entry. That works the same for one
 * that was woven earlier, whose holder it cannot change.
 */
final class ArgumentWeaving {
  private static final String DESCRIPTOR =
      "(" + RegionHolder.TOKEN + "Ljava/lang/String;CJLjava/lang/Object;)V";

  private ArgumentWeaving() {}

  /**
   * Weaves a method, and says whether it is a region with an argument to pass.
   *
   * @param link the class that stands for the runtime's {@code Profiling}
   * @param isSecret tests a parameter's name
   */
  static boolean weave(MethodNode method, String link, Predicate<String> isSecret) {
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof MethodInsnNode call
          && call.owner.contains(RegionHolder.SUFFIX)
          && call.name.equals("enter")
          && call.getNext() instanceof VarInsnNode token) {
        InsnList passing = pass(method, token.var, link, isSecret).list();
        boolean hasAny = passing.size() > 0;
        method.instructions.insert(token, passing);
        return hasAny;
      }
    }
    return false;
  }

  private static Code pass(MethodNode method, int token, String link, Predicate<String> isSecret) {
    Code code = new Code();
    Type[] parameters = Type.getArgumentTypes(method.desc);
    int slot = Code.has(method.access, Opcodes.ACC_STATIC) ? 0 : 1;
    for (int i = 0; i < parameters.length; slot += parameters[i++].getSize()) {
      String name = nameOf(method, i, slot);
      if (parameters[i].getSort() != Type.ARRAY && !isSecret.test(name)) {
        code.local(Opcodes.ALOAD, token)
            .add(new LdcInsnNode(name))
            .push(parameters[i].getDescriptor().charAt(0));
        code.add(wordAndReference(parameters[i], slot)).invokeStatic(link, "argument", DESCRIPTOR);
      }
    }
    return code;
  }

  private static Code wordAndReference(Type type, int slot) {
    if (type.getSort() == Type.OBJECT) {
      return new Code().op(Opcodes.LCONST_0).local(Opcodes.ALOAD, slot);
    }
    Code code = new Code().local(type.getOpcode(Opcodes.ILOAD), slot);
    if (type.getSort() == Type.FLOAT) {
      code.op(Opcodes.F2D);
    }
    if (type.getSort() == Type.FLOAT || type.getSort() == Type.DOUBLE) {
      code.invokeStatic("java/lang/Double", "doubleToRawLongBits", "(D)J");
    } else if (type.getSort() != Type.LONG) {
      code.op(Opcodes.I2L);
    }
    return code.op(Opcodes.ACONST_NULL);
  }

  private static String nameOf(MethodNode method, int index, int slot) {
    if (method.parameters != null
        && index < method.parameters.size()
        && method.parameters.get(index).name != null) {
      return method.parameters.get(index).name;
    }
    return method.localVariables.stream()
        .filter(local -> local.index == slot)
        .map(local -> local.name)
        .findFirst()
        .orElse("arg" + index);
  }
}
