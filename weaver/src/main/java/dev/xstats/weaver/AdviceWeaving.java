package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Puts an {@link Advice} around a method's body, and around any that is already there.
 *
 * <p>Exit code lies outside the ranges of the catch-all handler, so it runs once. That handler
 * comes last in the table, so the method's own are tried first and its monitors stay balanced.
 * While exit code runs, the result or the exception is kept in a local, from which a {@link
 * ProbeHandler} can still deliver it.
 */
final class AdviceWeaving {
  private final ClassNode type;
  private final MethodNode method;
  private final Advice advice;

  /** The first of the advice's locals. */
  private final int slot;

  /** The local that keeps the result or the exception. */
  private final int outcomeSlot;

  private final List<Range> body = new ArrayList<>();
  private final List<Range> exits = new ArrayList<>();

  private record Range(LabelNode start, LabelNode end) {}

  private AdviceWeaving(ClassNode type, MethodNode method, Advice advice) {
    this.type = type;
    this.method = method;
    this.advice = advice;
    this.slot = method.maxLocals;
    this.outcomeSlot = slot + Frames.size(advice.locals());
  }

  static void apply(ClassNode type, MethodNode method, Advice advice) throws CannotWeaveException {
    new AdviceWeaving(type, method, advice).apply();
  }

  static boolean isPossible(MethodNode method) {
    return !Code.isConstructor(method) || superCall(method) != null;
  }

  /** Puts a call of a probe before all else in a method, which goes on if the call fails. */
  static void prependProbe(
      ClassNode type, MethodNode method, Code probe, ProbeHandler.Catches catches) {
    prepend(method, covered(method, probe, initialLocals(type, method), catches));
    Cleanup.of(method);
  }

  /**
   * Puts code before all else. It has no line, so that a breakpoint on the first is hit once, and
   * the parameters are in scope there.
   */
  private static void prepend(MethodNode method, Code code) {
    LabelNode start = new LabelNode();
    for (LocalVariableNode local : method.localVariables) {
      if (Cleanup.isEmpty(method.instructions.getFirst(), local.start)) {
        local.start = start;
      }
    }
    method.instructions.insert(new Code().add(start).add(code).list());
  }

  private static Code covered(
      MethodNode method, Code code, List<Object> locals, ProbeHandler.Catches catches) {
    ProbeHandler handler = new ProbeHandler(method, catches);
    return handler.cover(code).add(handler.thenResume(new FrameAnalysis.State(locals, List.of())));
  }

  private static List<Object> initialLocals(ClassNode type, MethodNode method) {
    List<Object> locals = new ArrayList<>(Frames.parameters(method.desc));
    if (!Code.has(method.access, Opcodes.ACC_STATIC)) {
      locals.add(0, Code.isConstructor(method) ? Opcodes.UNINITIALIZED_THIS : type.name);
    }
    return locals;
  }

  private void apply() throws CannotWeaveException {
    LabelNode start = new LabelNode();
    if (Code.isConstructor(method)) {
      AbstractInsnNode superCall = superCall(method);
      if (superCall == null) {
        throw new CannotWeaveException(
            method, "its constructor does not reach super() by one path");
      }
      Code entry = entry(localsAfter(superCall)).add(start);
      for (AbstractInsnNode node = superCall; node != null; node = node.getPrevious()) {
        if (node instanceof FrameNode frame) {
          frame.local = withAdvice(frame.local);
        }
      }
      method.instructions.insert(superCall, entry.list());
    } else {
      prepend(method, entry(initialLocals(type, method)).add(start));
    }
    // Before super() too, where a constructor may assign to its parameters.
    prepend(method, advice.setUp().apply(slot));
    weaveReturns(start);
    weaveThrow();
    IntFunction<Code> onOverflow = advice.onOverflow();
    if (onOverflow != null && !exits.isEmpty()) {
      List<Object> locals = Frames.withLocals(List.of(), outcomeSlot, List.of(Code.THROWABLE));
      Code rethrow = ProbeHandler.thenRethrow(method, onOverflow.apply(slot), locals);
      catchAll(exits, new Code().local(Opcodes.ASTORE, outcomeSlot).add(rethrow));
    }
    method.maxLocals = outcomeSlot + 2;
    Cleanup.of(method);
  }

  /** The locals after {@code super()}; null if they are unknown, or values wait on the stack. */
  private @Nullable List<Object> localsAfter(AbstractInsnNode superCall) {
    if (!Code.hasFrames(type)) {
      return null;
    }
    FrameAnalysis.State state =
        new FrameAnalysis(type.name, method, Set.of(superCall)).stateAfter(superCall);
    return state.stack().isEmpty() ? state.locals() : null;
  }

  private Code entry(@Nullable List<Object> locals) {
    IntFunction<Code> onEntry = advice.onEntry();
    if (onEntry == null) {
      return new Code();
    }
    return locals == null
        ? onEntry.apply(slot)
        : covered(method, onEntry.apply(slot), withAdvice(locals), advice.catches());
  }

  private List<Object> withAdvice(List<Object> locals) {
    return Frames.withLocals(locals, slot, advice.locals());
  }

  private void weaveReturns(LabelNode bodyStart) {
    Type returned = Type.getReturnType(method.desc);
    List<Object> result = returned.getSize() == 0 ? List.of() : List.of(Frames.of(returned));
    ProbeHandler handler = new ProbeHandler(method, advice.catches());
    LabelNode start = bodyStart;
    for (AbstractInsnNode node = start.getNext(); node != null; node = node.getNext()) {
      if (node instanceof FrameNode frame) {
        frame.local = withAdvice(frame.local);
      } else if (node.getOpcode() >= Opcodes.IRETURN && node.getOpcode() <= Opcodes.RETURN) {
        LabelNode end = new LabelNode();
        Code exit = new Code().add(end).storeAll(result, outcomeSlot).loadAll(result, outcomeSlot);
        method.instructions.insertBefore(node, exit.add(exit(advice.onReturn(), handler)).list());
        body.add(new Range(start, end));
        start = new LabelNode();
        method.instructions.insert(node, start);
      }
    }
    LabelNode end = new LabelNode();
    method.instructions.add(end);
    body.add(new Range(start, end));
    if (!exits.isEmpty()) {
      method.instructions.add(deliver(handler, result, returned.getOpcode(Opcodes.IRETURN)).list());
    }
  }

  private void weaveThrow() {
    IntFunction<Code> onThrow = advice.onThrow();
    body.removeIf(range -> Cleanup.isEmpty(range.start(), range.end()));
    if (onThrow == null || body.isEmpty()) {
      return;
    }
    ProbeHandler handler = new ProbeHandler(method, advice.catches());
    catchAll(
        body,
        new Code()
            .local(Opcodes.ASTORE, outcomeSlot)
            .add(exit(onThrow, handler))
            .local(Opcodes.ALOAD, outcomeSlot)
            .op(Opcodes.ATHROW)
            .add(deliver(handler, List.of(Code.THROWABLE), Opcodes.ATHROW)));
  }

  private Code exit(IntFunction<Code> code, ProbeHandler handler) {
    Range range = new Range(new LabelNode(), new LabelNode());
    exits.add(range);
    return new Code().add(range.start()).add(handler.cover(code.apply(slot))).add(range.end());
  }

  /** A handler that returns or throws what was kept, as if the exit code had not failed. */
  private Code deliver(ProbeHandler handler, List<Object> outcome, int opcode) {
    return handler
        .begin(Frames.withLocals(List.of(), outcomeSlot, outcome))
        .loadAll(outcome, outcomeSlot)
        .op(opcode);
  }

  private void catchAll(List<Range> ranges, Code code) {
    LabelNode handler = new LabelNode();
    Code start = new Code().target(handler, withAdvice(List.of()), List.of(Code.THROWABLE));
    method.instructions.add(start.add(code).list());
    for (Range range : ranges) {
      method.tryCatchBlocks.add(new TryCatchBlockNode(range.start(), range.end(), handler, null));
    }
  }

  /** The call of {@code super} or {@code this}; no handler may cover what comes before it. */
  private static @Nullable AbstractInsnNode superCall(MethodNode method) {
    List<AbstractInsnNode> calls = new ArrayList<>();
    int unfinishedObjects = 0;
    for (AbstractInsnNode node : method.instructions) {
      if (node.getOpcode() == Opcodes.NEW) {
        unfinishedObjects++;
      } else if (node instanceof MethodInsnNode call && call.name.equals("<init>")) {
        if (unfinishedObjects == 0) {
          calls.add(call);
        } else {
          unfinishedObjects--;
        }
      } else if (!calls.isEmpty()
          && node instanceof FrameNode frame
          && frame.local.contains(Opcodes.UNINITIALIZED_THIS)) {
        calls.add(frame);
      }
    }
    return calls.size() == 1 ? calls.get(0) : null;
  }
}
