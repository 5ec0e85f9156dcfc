package dev.xstats.weaver;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Gives the events inside a call of a {@code CallerLine} method the line of that call. The line is
 * set by {@code Weaving.blame} and cleared by a store into the array that it returns, which works
 * even when the stack has just overflowed.
 */
final class CallerLineWeaving {
  private static final String BLAME = "blame";
  private static final String TOKEN = "[I";

  private CallerLineWeaving() {}

  /** Whether an earlier weaving has surrounded a call. */
  static boolean surrounds(MethodInsnNode call) {
    for (AbstractInsnNode node = call.getPrevious(); node != null; node = node.getPrevious()) {
      if (node instanceof MethodInsnNode before) {
        // Classes woven for link level 2 go through a private method of their own.
        return before.name.startsWith(WovenNames.PREFIX + BLAME)
            || (before.owner.equals(WovenNames.WEAVING) && before.name.equals(BLAME));
      }
    }
    return false;
  }

  /**
   * Surrounds a call. The handler follows it directly, so that what it rethrows goes to the
   * handlers that cover the call.
   *
   * @param slot the first of the locals that are free during the call
   */
  static void surround(
      MethodNode method, MethodInsnNode call, FrameAnalysis frames, Position position, int slot) {
    FrameAnalysis.State after = frames.stateAfter(call);
    LabelNode start = new LabelNode();
    LabelNode end = new LabelNode();
    LabelNode handler = new LabelNode();
    LabelNode rethrow = new LabelNode();
    LabelNode done = new LabelNode();
    List<Object> thrown = List.of(Code.THROWABLE);
    method.instructions.insertBefore(
        call, setLine(method, frames.stateBefore(call), position, slot).add(start).list());
    method.instructions.insert(
        call,
        new Code()
            .add(end)
            .add(clearLine(slot, done))
            .jump(Opcodes.GOTO, done)
            .target(handler, Frames.withLocals(after.locals(), slot, List.of(TOKEN)), thrown)
            .add(clearLine(slot, rethrow))
            .target(rethrow, after.locals(), thrown)
            .op(Opcodes.ATHROW)
            .target(done, after.locals(), after.stack())
            .list());
    method.tryCatchBlocks.add(0, new TryCatchBlockNode(start, end, handler, null));
  }

  /**
   * Stores the token in {@code slot}. The source names nothing of XStats here, so the call must
   * work with no runtime at all. A handler empties the stack, which therefore waits in locals.
   */
  private static Code setLine(
      MethodNode method, FrameAnalysis.State before, Position position, int slot) {
    ProbeHandler handler = new ProbeHandler(method, ProbeHandler.Catches.ANY_LOAD_FAILURE);
    List<Object> locals = Frames.withLocals(before.locals(), slot + 1, before.stack());
    method.maxLocals = Math.max(method.maxLocals, slot + 1 + Frames.size(before.stack()));
    Code blame =
        new Code()
            .push(position)
            .invokeStatic(WovenNames.WEAVING, BLAME, WeavingContext.withPosition("()" + TOKEN));
    return new Code()
        .storeAll(before.stack(), slot + 1)
        .add(handler.cover(blame))
        .add(handler.thenResume(new FrameAnalysis.State(locals, List.of(TOKEN))))
        .local(Opcodes.ASTORE, slot)
        .loadAll(before.stack(), slot + 1);
  }

  private static Code clearLine(int slot, LabelNode ifNotSet) {
    return new Code()
        .local(Opcodes.ALOAD, slot)
        .jump(Opcodes.IFNULL, ifNotSet)
        .local(Opcodes.ALOAD, slot)
        .op(Opcodes.ICONST_0, Opcodes.ICONST_0, Opcodes.IASTORE);
  }
}
