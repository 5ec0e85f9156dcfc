package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * The operand stack and the locals along a method, before it is changed. They follow from the
 * method's own frames, so no class is loaded.
 */
final class FrameAnalysis {
  private static final int UNKNOWN = -1;

  private final Map<AbstractInsnNode, Integer> heights = new HashMap<>();
  private final Map<AbstractInsnNode, State> statesBefore = new HashMap<>();
  private final Map<AbstractInsnNode, State> statesAfter = new HashMap<>();
  private final Map<LabelNode, Integer> references = new HashMap<>();
  private final Map<Label, LabelNode> allocations = new HashMap<>();

  /** The types of the locals and of the operand stack at one place, as a frame lists them. */
  record State(List<Object> locals, List<Object> stack) {}

  /** Follows a method, and keeps the whole state before and after each of {@code calls}. */
  FrameAnalysis(String owner, MethodNode method, Set<AbstractInsnNode> calls) {
    labelAllocations(method);
    AnalyzerAdapter analyzer =
        new AnalyzerAdapter(owner, method.access, method.name, method.desc, null);
    for (AbstractInsnNode node : method.instructions) {
      if (analyzer.stack != null && calls.contains(node)) {
        statesBefore.put(node, stateOf(analyzer));
      }
      node.accept(analyzer);
      targetsOf(node).forEach(this::countReference);
      if (analyzer.stack == null) {
        continue;
      }
      heights.put(node, analyzer.stack.size());
      if (node.getOpcode() == Opcodes.NEW) {
        allocations.put(
            (Label) analyzer.stack.get(analyzer.stack.size() - 1), (LabelNode) node.getPrevious());
      }
      if (calls.contains(node)) {
        statesAfter.put(node, stateOf(analyzer));
      }
    }
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      Stream.of(block.start, block.end, block.handler).forEach(this::countReference);
    }
  }

  /**
   * A frame names an unfinished object by the label of its {@code NEW}. Each gets a label that
   * nothing else uses, so that code can go in between a jump's target and the allocation.
   */
  private void labelAllocations(MethodNode method) {
    Map<Object, Object> renamed = new HashMap<>();
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (node.getOpcode() == Opcodes.NEW) {
        LabelNode own = new LabelNode();
        for (AbstractInsnNode before = node.getPrevious();
            before != null && !Code.isReal(before);
            before = before.getPrevious()) {
          renamed.put(before, own);
        }
        method.instructions.insertBefore(node, own);
        allocations.put(own.getLabel(), own);
      }
    }
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof FrameNode frame) {
        frame.local.replaceAll(type -> renamed.getOrDefault(type, type));
        frame.stack.replaceAll(type -> renamed.getOrDefault(type, type));
      }
    }
  }

  private void countReference(LabelNode label) {
    references.merge(label, 1, Integer::sum);
  }

  private State stateOf(AnalyzerAdapter analyzer) {
    return new State(asInFrame(analyzer.locals), asInFrame(analyzer.stack));
  }

  private List<Object> asInFrame(List<Object> slots) {
    List<Object> types = new ArrayList<>();
    for (int i = 0; i < slots.size(); i += Frames.size(slots.get(i))) {
      Object type = slots.get(i);
      types.add(
          type instanceof Label label ? Objects.requireNonNull(allocations.get(label)) : type);
    }
    return types;
  }

  /** Where a jump or a switch may go. */
  static List<LabelNode> targetsOf(AbstractInsnNode node) {
    if (node instanceof JumpInsnNode jump) {
      return List.of(jump.label);
    }
    if (node instanceof TableSwitchInsnNode table) {
      return Stream.concat(table.labels.stream(), Stream.of(table.dflt)).toList();
    }
    if (node instanceof LookupSwitchInsnNode lookup) {
      return Stream.concat(lookup.labels.stream(), Stream.of(lookup.dflt)).toList();
    }
    return List.of();
  }

  /** The slots on the stack after an instruction, or -1 if it does not go on to the next. */
  int heightAfter(AbstractInsnNode node) {
    return heights.getOrDefault(node, UNKNOWN);
  }

  State stateBefore(AbstractInsnNode call) {
    return known(statesBefore.get(call));
  }

  State stateAfter(AbstractInsnNode call) {
    return known(statesAfter.get(call));
  }

  private static State known(@Nullable State state) {
    if (state == null) {
      throw new IllegalArgumentException("a stack map frame is missing");
    }
    return state;
  }

  /** How many jumps, switch cases and exception entries name a label. */
  int referencesTo(LabelNode label) {
    return references.getOrDefault(label, 0);
  }
}
