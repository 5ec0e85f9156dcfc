package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Puts a {@link Bracket} around a method's body, and around any that is already there.
 *
 * <p>Exit code lies outside the ranges of the catch-all handler, so it runs once. That handler
 * comes last in the table, so the method's own are tried first and its monitors stay balanced.
 */
final class Bracketing {
  private final MethodNode method;
  private final Bracket bracket;
  private final int slot;
  private final List<Range> body = new ArrayList<>();
  private final List<Range> exits = new ArrayList<>();

  private record Range(LabelNode start, LabelNode end) {}

  private Bracketing(MethodNode method, Bracket bracket) {
    this.method = method;
    this.bracket = bracket;
    this.slot = method.maxLocals;
  }

  static void apply(MethodNode method, Bracket bracket) throws Refusal {
    new Bracketing(method, bracket).apply();
  }

  static boolean isPossible(MethodNode method) {
    return !Code.isConstructor(method) || superCall(method) != null;
  }

  /** Puts code before all else, on the method's first line. */
  static void prepend(MethodNode method, Code code) {
    int line = Code.firstLine(method);
    method.instructions.insert(code.list());
    if (line > 0) {
      LabelNode start = new LabelNode();
      method.instructions.insert(new Code().add(start).add(new LineNumberNode(line, start)).list());
    }
  }

  private void apply() throws Refusal {
    LabelNode start = new LabelNode();
    Code entry = bracket.onEntry().apply(slot).add(start);
    if (Code.isConstructor(method)) {
      AbstractInsnNode superCall = superCall(method);
      if (superCall == null) {
        throw new Refusal(method, "its constructor does not reach super() by one path");
      }
      method.instructions.insert(superCall, entry.list());
    } else {
      prepend(method, entry);
    }
    for (AbstractInsnNode node = start.getNext(); node != null; node = node.getNext()) {
      if (node instanceof FrameNode frame) {
        frame.local = Frames.withLocals(frame.local, slot, bracket.locals());
      } else if (node.getOpcode() >= Opcodes.IRETURN && node.getOpcode() <= Opcodes.RETURN) {
        Range exit = new Range(new LabelNode(), new LabelNode());
        method.instructions.insertBefore(node, exit(exit, bracket.onReturn()).list());
        body.add(new Range(start, exit.start()));
        start = new LabelNode();
        method.instructions.insert(node, start);
      }
    }
    LabelNode end = new LabelNode();
    method.instructions.add(end);
    body.add(new Range(start, end));
    addHandlers();
    method.maxLocals += bracket.locals().stream().mapToInt(Frames::size).sum();
  }

  private Code exit(Range range, IntFunction<Code> code) {
    exits.add(range);
    return new Code().add(range.start()).add(code.apply(slot)).add(range.end());
  }

  private void addHandlers() {
    IntFunction<Code> onThrow = bracket.onThrow();
    body.removeIf(range -> Tidying.isEmpty(range.start(), range.end()));
    if (onThrow != null && !body.isEmpty()) {
      catchAll(body, exit(new Range(new LabelNode(), new LabelNode()), onThrow));
    }
    IntFunction<Code> onFailedExit = bracket.onFailedExit();
    if (onFailedExit != null && !exits.isEmpty()) {
      catchAll(exits, onFailedExit.apply(slot));
    }
  }

  /** Catches any type, since naming one could make the JVM load it with no stack left. */
  private void catchAll(List<Range> ranges, Code code) {
    LabelNode handler = new LabelNode();
    List<Object> locals = Frames.withLocals(List.of(), slot, bracket.locals());
    Code start = new Code().target(handler, locals, List.of(Code.THROWABLE));
    method.instructions.add(start.add(code).op(Opcodes.ATHROW).list());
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
