package dev.xstats.weaver;

import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Builds the synthetic class that holds the regions of a profiled one, which thus gains no field
 * and no initialiser. As source it would be:
 *
 * <pre>{@code
 * final class Solver$XStatsRegions {
 *   static final Object r0;
 *   static {
 *     try { r0 = Profiling.region("app.Solver", 'H', "app.Solver.solve()"); }
 *     catch (LinkageError noRuntime) {
 *       if (System.setProperty(WARNED, "") == null) System.err.println(WARNING);
 *     }
 *     catch (StackOverflowError e) {}
 *   }
 *   static Object[] enter(Object region) { return region == null ? null : Profiling.enter(region); }
 *   static void exit(Object[] token) { if (token != null) Profiling.exit(token); }
 * }
 * }</pre>
 */
final class RegionHolder {
  static final String SUFFIX = "$XStatsRegions";

  /** What its initialiser has room for. */
  static final int MOST_REGIONS = 4000;

  static final String TOKEN = "[Ljava/lang/Object;";

  private static final String REGION = "Ljava/lang/Object;";
  private static final String ENTER = "(" + REGION + ")" + TOKEN;
  private static final String EXIT = "(" + TOKEN + ")V";
  private static final String TEXT = "Ljava/lang/String;";

  /** A system property, which is all that the holders of one JVM share without a runtime. */
  private static final String WARNED = "dev.xstats.unlinked";

  private static final String WARNING =
      "XStats warning: profiled methods are not recorded; they need an xstats-runtime of link"
          + " level 2 on the class path or module path";

  private final ClassNode holder = new ClassNode();
  private final String owner;
  private final String scope;
  private final String suffix;
  private final Code declarations = new Code();

  RegionHolder(String owner, String scope, String suffix) {
    this.owner = owner;
    this.scope = scope;
    this.suffix = suffix;
    int access = Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC;
    holder.visit(Opcodes.V1_8, access, owner + suffix, null, "java/lang/Object", null);
  }

  int size() {
    return holder.fields.size();
  }

  /** Pushes the token of a call of the region that will be added next. */
  Code enterNext() {
    return new Code().add(field(Opcodes.GETSTATIC)).invokeStatic(holder.name, "enter", ENTER);
  }

  /** Ends the call of the token on the stack. */
  Code exit() {
    return new Code().invokeStatic(holder.name, "exit", EXIT);
  }

  void add(char category, String name) {
    FieldInsnNode store = field(Opcodes.PUTSTATIC);
    holder.fields.add(
        new FieldNode(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, store.name, REGION, null, null));
    declarations
        .add(new LdcInsnNode(scope))
        .push(category)
        .add(new LdcInsnNode(name))
        .invokeStatic(Linkage.PROFILING, "region", "(" + TEXT + "C" + TEXT + ")" + REGION)
        .add(store);
  }

  private FieldInsnNode field(int opcode) {
    return new FieldInsnNode(opcode, holder.name, "r" + size(), REGION);
  }

  Woven.Companion build() {
    addInitialiser();
    addUnlessNull("enter", ENTER, new Code().op(Opcodes.ACONST_NULL, Opcodes.ARETURN));
    addUnlessNull("exit", EXIT, new Code().op(Opcodes.RETURN));
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    holder.accept(writer);
    writer.newClass(owner); // So that a build tool removes it with that class.
    return new Woven.Companion(suffix, writer.toByteArray());
  }

  private void addInitialiser() {
    LabelNode start = new LabelNode();
    LabelNode unlinked = new LabelNode();
    LabelNode overflowed = new LabelNode();
    String linkage = "java/lang/LinkageError";
    String overflow = "java/lang/StackOverflowError";
    MethodNode method =
        addMethod(
            "<clinit>",
            "()V",
            new Code()
                .add(start)
                .add(declarations)
                .op(Opcodes.RETURN)
                .target(unlinked, List.of(), List.of(linkage))
                .add(warnOnce())
                .op(Opcodes.RETURN)
                .target(overflowed, List.of(), List.of(overflow))
                .op(Opcodes.RETURN));
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, unlinked, unlinked, linkage));
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, unlinked, overflowed, overflow));
  }

  /** Takes the error off the stack. */
  private static Code warnOnce() {
    String system = "java/lang/System";
    String stream = "java/io/PrintStream";
    LabelNode done = new LabelNode();
    return new Code()
        .op(Opcodes.POP)
        .add(new LdcInsnNode(WARNED))
        .add(new LdcInsnNode(""))
        .invokeStatic(system, "setProperty", "(" + TEXT + TEXT + ")" + TEXT)
        .jump(Opcodes.IFNONNULL, done)
        .add(new FieldInsnNode(Opcodes.GETSTATIC, system, "err", "L" + stream + ";"))
        .add(new LdcInsnNode(WARNING))
        .add(new MethodInsnNode(Opcodes.INVOKEVIRTUAL, stream, "println", "(" + TEXT + ")V"))
        .target(done, List.of(), List.of());
  }

  private void addUnlessNull(String name, String descriptor, Code ifNull) {
    LabelNode isNull = new LabelNode();
    String parameter = Type.getArgumentTypes(descriptor)[0].getInternalName();
    addMethod(
        name,
        descriptor,
        new Code()
            .local(Opcodes.ALOAD, 0)
            .jump(Opcodes.IFNULL, isNull)
            .local(Opcodes.ALOAD, 0)
            .invokeStatic(Linkage.PROFILING, name, descriptor)
            .op(Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN))
            .target(isNull, List.of(parameter), List.of())
            .add(ifNull));
  }

  private MethodNode addMethod(String name, String descriptor, Code code) {
    MethodNode method = new MethodNode(Opcodes.ACC_STATIC, name, descriptor, null, null);
    method.instructions = code.list();
    holder.methods.add(method);
    return method;
  }
}
