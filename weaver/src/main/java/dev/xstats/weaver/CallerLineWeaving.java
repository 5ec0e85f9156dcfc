package dev.xstats.weaver;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Gives the events inside a call of a {@code CallerLine} method the line of that call. It adds no
 * branch, which coverage tools would count. As source:
 *
 * <pre>{@code
 * int[] token = Weaving.beginBlame(file, line);
 * try {
 *   call();
 *   Weaving.endBlame(token);
 * } catch (Throwable thrown) {
 *   try { Weaving.endBlame(token); } catch (Throwable noStack) { token[0] = 0; } finally { throw thrown; }
 * }
 * }</pre>
 */
final class CallerLineWeaving {
  private static final String BEGIN = "beginBlame";
  private static final String TOKEN = "[I";

  private CallerLineWeaving() {}

  /** Whether an earlier weaving has surrounded a call. */
  static boolean surrounds(MethodInsnNode call) {
    for (AbstractInsnNode node = call.getPrevious(); node != null; node = node.getPrevious()) {
      if (node instanceof MethodInsnNode before) {
        // Link level 2 has blame, behind a private method of the woven class.
        return before.name.startsWith(WovenNames.PREFIX + "blame")
            || (before.name.endsWith(BEGIN) && before.desc.endsWith(TOKEN));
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
    LabelNode resume = new LabelNode();
    List<Object> withToken = Frames.withLocals(after.locals(), slot, List.of(TOKEN));
    List<Object> withStack = Frames.withLocals(after.locals(), slot + 1, after.stack());
    method.maxLocals = Math.max(method.maxLocals, slot + 2 + Frames.size(after.stack()));
    method.tryCatchBlocks.add(0, new TryCatchBlockNode(start, end, handler, null));
    method.instructions.insertBefore(
        call, setLine(method, frames.stateBefore(call), position, slot).add(start).list());
    ProbeHandler noRuntime = new ProbeHandler(method, ProbeHandler.Catches.ANY_LOAD_FAILURE);
    method.instructions.insert(
        call,
        new Code()
            .storeAll(after.stack(), slot + 1)
            .add(noRuntime.cover(clearLine(slot)))
            .add(end)
            .jump(Opcodes.GOTO, resume)
            .target(handler, withToken, List.of(Code.THROWABLE))
            .add(clearLineAndRethrow(method, withToken, slot))
            .add(noRuntime.begin(withStack))
            .target(resume, withStack, List.of())
            .loadAll(after.stack(), slot + 1)
            .list());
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
            .invokeStatic(WovenNames.WEAVING, BEGIN, WeavingContext.withPosition("()" + TOKEN));
    return new Code()
        .storeAll(before.stack(), slot + 1)
        .add(handler.cover(blame))
        .add(handler.thenResume(new FrameAnalysis.State(locals, List.of(TOKEN))))
        .local(Opcodes.ASTORE, slot)
        .loadAll(before.stack(), slot + 1);
  }

  private static Code clearLine(int slot) {
    return new Code()
        .local(Opcodes.ALOAD, slot)
        .invokeStatic(WovenNames.WEAVING, "endBlame", "(" + TOKEN + ")V");
  }

  /** With no stack left for the call, it clears the line by a store. */
  private static Code clearLineAndRethrow(MethodNode method, List<Object> withToken, int slot) {
    List<Object> locals = Frames.withLocals(withToken, slot + 1, List.of(Code.THROWABLE));
    LabelNode start = new LabelNode();
    LabelNode end = new LabelNode();
    LabelNode failed = new LabelNode();
    method.tryCatchBlocks.add(0, new TryCatchBlockNode(start, end, failed, null));
    Code store =
        new Code()
            .local(Opcodes.ALOAD, slot)
            .op(Opcodes.ICONST_0, Opcodes.ICONST_0, Opcodes.IASTORE);
    return new Code()
        .local(Opcodes.ASTORE, slot + 1)
        .add(start)
        .add(clearLine(slot))
        .add(end)
        .local(Opcodes.ALOAD, slot + 1)
        .op(Opcodes.ATHROW)
        .target(failed, locals, List.of(Code.THROWABLE))
        .op(Opcodes.POP)
        .add(ProbeHandler.thenRethrow(method, store, locals));
  }
}
