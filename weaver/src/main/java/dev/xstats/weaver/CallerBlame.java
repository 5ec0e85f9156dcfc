package dev.xstats.weaver;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Blames what happens inside a call on the call's line. Ending the blame is an array store, which
 * works even when the stack has just overflowed.
 */
final class CallerBlame {
  private CallerBlame() {}

  /** Whether an earlier weaving has done so. */
  static boolean surrounds(MethodInsnNode call) {
    AbstractInsnNode store = Code.justBefore(call);
    return store != null && Shims.isBlame(Code.justBefore(store));
  }

  /**
   * Surrounds a call. The handler follows it directly, so that what it rethrows goes to the
   * handlers that cover the call.
   *
   * @param begin pushes the token
   * @param slot a local that is free during the call
   */
  static void surround(
      MethodNode method, MethodInsnNode call, Flow.State after, Code begin, int slot) {
    LabelNode start = new LabelNode();
    LabelNode end = new LabelNode();
    LabelNode handler = new LabelNode();
    LabelNode rethrow = new LabelNode();
    LabelNode done = new LabelNode();
    List<Object> thrown = List.of(Code.THROWABLE);
    method.instructions.insertBefore(call, begin.local(Opcodes.ASTORE, slot).add(start).list());
    method.instructions.insert(
        call,
        new Code()
            .add(end)
            .add(release(slot, done))
            .jump(Opcodes.GOTO, done)
            .target(handler, Frames.withLocals(after.locals(), slot, List.of("[I")), thrown)
            .add(release(slot, rethrow))
            .target(rethrow, after.locals(), thrown)
            .op(Opcodes.ATHROW)
            .target(done, after.locals(), after.stack())
            .list());
    method.tryCatchBlocks.add(0, new TryCatchBlockNode(start, end, handler, null));
  }

  private static Code release(int slot, LabelNode ifNotBlaming) {
    return new Code()
        .local(Opcodes.ALOAD, slot)
        .jump(Opcodes.IFNULL, ifNotBlaming)
        .local(Opcodes.ALOAD, slot)
        .op(Opcodes.ICONST_0, Opcodes.ICONST_0, Opcodes.IASTORE);
  }
}
