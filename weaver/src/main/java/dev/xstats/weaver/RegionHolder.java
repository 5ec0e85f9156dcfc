package dev.xstats.weaver;

import java.util.List;
import org.jspecify.annotations.Nullable;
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
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Builds the synthetic class that holds the regions of a profiled one, which thus gains no field
 * and no initialiser. The regions are constants, so that the JIT folds their masks. If the
 * initialiser has no room to declare them, a later call does, and they are read from an array. As
 * source the class would be:
 *
 * <pre>{@code
 * final class Solver$XStatsRegions {
 *   static final Object r0;
 *   static volatile Object[] regions;
 *   static boolean hasNoRuntime;
 *   static final boolean OFF;
 *
 *   static {
 *     try { if (tryDeclare()) r0 = regions[0]; else OFF = hasNoRuntime; } catch (Throwable leftToALaterCall) {}
 *   }
 *   static Object[] enter(Object region, int index) {
 *     return region != null ? Profiling.enter(region) : OFF ? null : enterLate(index);
 *   }
 *   static void exit(Object[] token) { if (token != null) Profiling.exit(token); }
 *
 *   static Object[] enterLate(int index) {
 *     Throwable cause = null;
 *     try {
 *       if (hasNoRuntime) return null;
 *       if (regions != null || tryDeclare()) return Profiling.enter(regions[index]);
 *     } catch (Throwable thrown) { cause = thrown; }
 *     Guard.lost(cause);
 *     return null;
 *   }
 *   static boolean tryDeclare() {
 *     if (!hasRoom()) return false;
 *     regions = new Object[] {Profiling.region("app.Solver", 'H', "app.Solver.solve()")};
 *     return true;
 *   }
 *   static boolean hasRoom() {
 *     try { return Guard.hasRoom(); } catch (LinkageError belowLevel3) {}
 *     try { Class<?> unused = Profiling.class; return true; } catch (LinkageError noRuntime) {}
 *     // Unless the runtime is optional:
 *     if (System.setProperty(NO_RUNTIME_PROPERTY, "") == null) System.err.println(WARNING);
 *     hasNoRuntime = true;
 *     return false;
 *   }
 * }
 * }</pre>
 */
final class RegionHolder {
  static final String SUFFIX = "$XStatsRegions";

  /** Declaring one takes up to 16 of a method's 65,535 bytes. */
  static final int MOST_REGIONS = 4000;

  static final String TOKEN = "[Ljava/lang/Object;";

  private static final String OBJECT = "java/lang/Object";
  private static final String REGION = "L" + OBJECT + ";";
  private static final String REGIONS = "[" + REGION;
  private static final String ENTER = "(" + REGION + "I)" + TOKEN;
  private static final String ENTER_LATE = "(I)" + TOKEN;
  private static final String EXIT = "(" + TOKEN + ")V";
  private static final String TEXT = "Ljava/lang/String;";
  private static final String LINKAGE_ERROR = "java/lang/LinkageError";
  private static final List<Object> NONE = List.of();
  private static final List<Object> THROWN = List.of(Code.THROWABLE);

  private final ClassNode holder = new ClassNode();
  private final String scope;
  private final boolean isOptional;

  /** Fills the array that is on the stack with the regions. */
  private final Code declarations = new Code();

  /** Sets the constants from the array that is on the stack. */
  private final Code constants = new Code();

  private int size;

  RegionHolder(String owner, String scope, String suffix, boolean isOptional) {
    this.isOptional = isOptional;
    this.scope = scope;
    int access = Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC;
    holder.visit(Opcodes.V1_8, access, owner + suffix, null, OBJECT, null);
  }

  int size() {
    return size;
  }

  /** Enters the region that will be added next, and pushes the token of that call. */
  Code enterNext() {
    return new Code()
        .add(nextConstant(Opcodes.GETSTATIC))
        .push(size)
        .invokeStatic(holder.name, "enter", ENTER);
  }

  /** Ends the call of the token on the stack. */
  Code exit() {
    return new Code().invokeStatic(holder.name, "exit", EXIT);
  }

  void add(char category, String name) {
    addField(Opcodes.ACC_FINAL, nextConstant(Opcodes.GETSTATIC));
    declarations
        .op(Opcodes.DUP)
        .push(size)
        .add(new LdcInsnNode(scope))
        .push(category)
        .add(new LdcInsnNode(name))
        .invokeStatic(WovenNames.PROFILING, "region", "(" + TEXT + "C" + TEXT + ")" + REGION)
        .op(Opcodes.AASTORE);
    constants.op(Opcodes.DUP).push(size).op(Opcodes.AALOAD).add(nextConstant(Opcodes.PUTSTATIC));
    size++;
  }

  private FieldInsnNode nextConstant(int opcode) {
    return new FieldInsnNode(opcode, holder.name, "r" + size, REGION);
  }

  private FieldInsnNode regions(int opcode) {
    return new FieldInsnNode(opcode, holder.name, "regions", REGIONS);
  }

  private FieldInsnNode hasNoRuntime(int opcode) {
    return new FieldInsnNode(opcode, holder.name, "hasNoRuntime", "Z");
  }

  private FieldInsnNode off(int opcode) {
    return new FieldInsnNode(opcode, holder.name, "OFF", "Z");
  }

  ClassNode build() {
    addField(Opcodes.ACC_FINAL, off(Opcodes.GETSTATIC));
    addField(Opcodes.ACC_VOLATILE, regions(Opcodes.GETSTATIC));
    addField(0, hasNoRuntime(Opcodes.GETSTATIC));
    addInitialiser();
    addEnter();
    addExit();
    addEnterLate();
    addTryDeclare();
    addHasRoom();
    return holder;
  }

  private void addInitialiser() {
    LabelNode start = new LabelNode();
    LabelNode declared = new LabelNode();
    LabelNode failed = new LabelNode();
    Code code =
        new Code()
            .add(start)
            .invokeStatic(holder.name, "tryDeclare", "()Z")
            .jump(Opcodes.IFNE, declared)
            .add(hasNoRuntime(Opcodes.GETSTATIC))
            .add(off(Opcodes.PUTSTATIC))
            .op(Opcodes.RETURN)
            .target(declared, NONE, NONE)
            .add(regions(Opcodes.GETSTATIC))
            .add(constants)
            .op(Opcodes.POP, Opcodes.RETURN)
            .target(failed, NONE, THROWN)
            .op(Opcodes.POP, Opcodes.RETURN);
    addMethod("<clinit>", "()V", code, catching(start, failed, null));
  }

  private void addEnter() {
    LabelNode undeclared = new LabelNode();
    LabelNode late = new LabelNode();
    addMethod(
        "enter",
        ENTER,
        new Code()
            .local(Opcodes.ALOAD, 0)
            .jump(Opcodes.IFNULL, undeclared)
            .local(Opcodes.ALOAD, 0)
            .add(enterAndReturn())
            .target(undeclared, List.of(OBJECT, Opcodes.INTEGER), NONE)
            .add(off(Opcodes.GETSTATIC))
            .jump(Opcodes.IFEQ, late)
            .op(Opcodes.ACONST_NULL, Opcodes.ARETURN)
            .target(late, List.of(OBJECT, Opcodes.INTEGER), NONE)
            .local(Opcodes.ILOAD, 1)
            .invokeStatic(holder.name, "enterLate", ENTER_LATE)
            .op(Opcodes.ARETURN));
  }

  private static Code enterAndReturn() {
    return new Code()
        .invokeStatic(WovenNames.PROFILING, "enter", "(" + REGION + ")" + TOKEN)
        .op(Opcodes.ARETURN);
  }

  private void addExit() {
    LabelNode done = new LabelNode();
    addMethod(
        "exit",
        EXIT,
        new Code()
            .local(Opcodes.ALOAD, 0)
            .jump(Opcodes.IFNULL, done)
            .local(Opcodes.ALOAD, 0)
            .invokeStatic(WovenNames.PROFILING, "exit", EXIT)
            .target(done, NONE, NONE)
            .op(Opcodes.RETURN));
  }

  private void addEnterLate() {
    LabelNode start = new LabelNode();
    LabelNode declared = new LabelNode();
    LabelNode failed = new LabelNode();
    LabelNode noRoom = new LabelNode();
    LabelNode off = new LabelNode();
    String lost = "(L" + Code.THROWABLE + ";)V";
    Code code =
        new Code()
            .add(start)
            .add(hasNoRuntime(Opcodes.GETSTATIC))
            .jump(Opcodes.IFNE, off)
            .add(regions(Opcodes.GETSTATIC))
            .jump(Opcodes.IFNONNULL, declared)
            .invokeStatic(holder.name, "tryDeclare", "()Z")
            .jump(Opcodes.IFEQ, noRoom)
            .target(declared, List.of(Opcodes.INTEGER), NONE)
            .add(regions(Opcodes.GETSTATIC))
            .local(Opcodes.ILOAD, 0)
            .op(Opcodes.AALOAD)
            .add(enterAndReturn())
            // C1 does not compile a method that can also reach a handler by a jump.
            .target(failed, NONE, THROWN)
            .invokeStatic(WovenNames.GUARD, "lost", lost)
            .jump(Opcodes.GOTO, off)
            .target(noRoom, NONE, NONE)
            .op(Opcodes.ACONST_NULL)
            .invokeStatic(WovenNames.GUARD, "lost", lost)
            .target(off, NONE, NONE)
            .op(Opcodes.ACONST_NULL, Opcodes.ARETURN);
    addMethod("enterLate", ENTER_LATE, code, catching(start, failed, null));
  }

  private void addTryDeclare() {
    LabelNode hasRoom = new LabelNode();
    addMethod(
        "tryDeclare",
        "()Z",
        new Code()
            .invokeStatic(holder.name, "hasRoom", "()Z")
            .jump(Opcodes.IFNE, hasRoom)
            .op(Opcodes.ICONST_0, Opcodes.IRETURN)
            .target(hasRoom, NONE, NONE)
            .push(size)
            .add(new TypeInsnNode(Opcodes.ANEWARRAY, OBJECT))
            .add(declarations)
            .add(regions(Opcodes.PUTSTATIC))
            .op(Opcodes.ICONST_1, Opcodes.IRETURN));
  }

  private void addHasRoom() {
    LabelNode start = new LabelNode();
    LabelNode belowLevel3 = new LabelNode();
    LabelNode noRuntime = new LabelNode();
    Code code =
        new Code()
            .add(start)
            .invokeStatic(WovenNames.GUARD, "hasRoom", "()Z")
            .op(Opcodes.IRETURN)
            .target(belowLevel3, NONE, THROWN)
            .op(Opcodes.POP)
            .add(new LdcInsnNode(Type.getObjectType(WovenNames.PROFILING)))
            .op(Opcodes.POP, Opcodes.ICONST_1, Opcodes.IRETURN)
            .target(noRuntime, NONE, THROWN)
            .op(Opcodes.POP)
            .add(isOptional ? new Code() : warnOnce())
            .op(Opcodes.ICONST_1)
            .add(hasNoRuntime(Opcodes.PUTSTATIC))
            .op(Opcodes.ICONST_0, Opcodes.IRETURN);
    addMethod(
        "hasRoom",
        "()Z",
        code,
        catching(start, belowLevel3, LINKAGE_ERROR),
        catching(belowLevel3, noRuntime, LINKAGE_ERROR));
  }

  private static Code warnOnce() {
    String system = "java/lang/System";
    String stream = "java/io/PrintStream";
    LabelNode done = new LabelNode();
    return new Code()
        .add(new LdcInsnNode(WovenNames.NO_RUNTIME_PROPERTY))
        .add(new LdcInsnNode(""))
        .invokeStatic(system, "setProperty", "(" + TEXT + TEXT + ")" + TEXT)
        .jump(Opcodes.IFNONNULL, done)
        .add(new FieldInsnNode(Opcodes.GETSTATIC, system, "err", "L" + stream + ";"))
        .add(new LdcInsnNode(WovenNames.NO_RUNTIME_WARNING))
        .add(new MethodInsnNode(Opcodes.INVOKEVIRTUAL, stream, "println", "(" + TEXT + ")V"))
        .target(done, NONE, NONE);
  }

  /** A handler that covers the code from {@code start} up to itself; a null type is any. */
  private static TryCatchBlockNode catching(
      LabelNode start, LabelNode handler, @Nullable String type) {
    return new TryCatchBlockNode(start, handler, handler, type);
  }

  private void addField(int access, FieldInsnNode use) {
    holder.fields.add(new FieldNode(Opcodes.ACC_STATIC | access, use.name, use.desc, null, null));
  }

  private void addMethod(String name, String descriptor, Code code, TryCatchBlockNode... handlers) {
    MethodNode method = new MethodNode(Opcodes.ACC_STATIC, name, descriptor, null, null);
    method.instructions = code.list();
    method.tryCatchBlocks.addAll(List.of(handlers));
    holder.methods.add(method);
  }
}
