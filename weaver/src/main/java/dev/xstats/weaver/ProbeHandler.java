package dev.xstats.weaver;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * An exception handler in a user's method, which lets the method go on when a call of XStats fails
 * before it gets there: while the JVM loads the class, or makes the string of the file's name.
 * XStats' own code handles what goes wrong later.
 *
 * <p>The handler only drops the error. A report would need the classes that have just failed to
 * load, and every byte counts against inlining. A {@link StackOverflowError} is not caught.
 */
final class ProbeHandler {
  private static final String OUT_OF_MEMORY = "java/lang/OutOfMemoryError";

  /** What a handler catches. */
  enum Catches {
    /**
     * A full heap, and a runtime too old for the call. A missing runtime is not caught, since the
     * call would give no other sign of it.
     */
    FULL_HEAP,
    /** A full heap, a class that is missing, and the exception of a closed class loader. */
    ANY_LOAD_FAILURE;

    private List<String> types() {
      return this == FULL_HEAP
          ? List.of(OUT_OF_MEMORY, "java/lang/NoSuchMethodError")
          : List.of(OUT_OF_MEMORY, "java/lang/LinkageError", "java/lang/RuntimeException");
    }
  }

  private final MethodNode method;
  private final Catches catches;
  private final LabelNode handler = new LabelNode();

  ProbeHandler(MethodNode method, Catches catches) {
    this.method = method;
    this.catches = catches;
  }

  /** Whether an earlier weaving has given a call such a handler. */
  static boolean covers(MethodNode method, AbstractInsnNode call) {
    return method.tryCatchBlocks.stream()
        .anyMatch(
            block ->
                OUT_OF_MEMORY.equals(block.type)
                    && block.end.equals(call.getNext())
                    && Code.firstAfter(block.handler).getOpcode() == Opcodes.POP);
  }

  /**
   * Runs {@code attempt}, and then throws what a local holds, even if the attempt threw. An attempt
   * can thus stop by failing where it would need a branch, which coverage tools would count.
   *
   * @param locals those of the handler, of which the last is the throwable
   */
  static Code thenRethrow(MethodNode method, Code attempt, List<Object> locals) {
    int thrown = Frames.size(locals) - 1;
    LabelNode start = new LabelNode();
    LabelNode end = new LabelNode();
    LabelNode failed = new LabelNode();
    // After the attempt's own handlers, and before those of the code around it.
    List<AbstractInsnNode> inside = List.of(attempt.list().toArray());
    int own = (int) method.tryCatchBlocks.stream().filter(it -> inside.contains(it.start)).count();
    method.tryCatchBlocks.add(own, new TryCatchBlockNode(start, end, failed, null));
    return new Code()
        .add(start)
        .add(attempt)
        .add(end)
        .local(Opcodes.ALOAD, thrown)
        .op(Opcodes.ATHROW)
        .target(failed, locals, List.of(Code.THROWABLE))
        .op(Opcodes.POP)
        .local(Opcodes.ALOAD, thrown)
        .op(Opcodes.ATHROW);
  }

  /** Sends the errors of {@code code} to this handler, ahead of the method's own handlers. */
  Code cover(Code code) {
    LabelNode start = new LabelNode();
    LabelNode end = new LabelNode();
    for (String type : catches.types()) {
      method.tryCatchBlocks.add(0, new TryCatchBlockNode(start, end, handler, type));
    }
    return new Code().add(start).add(code).add(end);
  }

  /** The start of the handler, after which the operand stack is empty. */
  Code begin(List<Object> locals) {
    return new Code().target(handler, locals, List.of(Code.THROWABLE)).op(Opcodes.POP);
  }

  /**
   * The whole handler, to follow the covered code directly. The method goes on after it, with 0 or
   * null in place of a result.
   *
   * @param after the state after the covered code, whose stack holds nothing but its result
   */
  Code thenResume(FrameAnalysis.State after) {
    LabelNode resume = new LabelNode();
    Code code = new Code().jump(Opcodes.GOTO, resume).add(begin(after.locals()));
    after.stack().forEach(code::pushZero);
    return code.target(resume, after.locals(), after.stack());
  }
}
