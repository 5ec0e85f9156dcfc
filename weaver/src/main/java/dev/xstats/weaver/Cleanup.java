package dev.xstats.weaver;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Removes what edits of a method leave behind: entries that the JVM refuses, and dead lambdas. */
final class Cleanup {
  private Cleanup() {}

  /** Drops empty exception ranges, and all but the last frame and line at one offset. */
  static void of(MethodNode method) {
    method.tryCatchBlocks.removeIf(block -> isEmpty(block.start, block.end));
    FrameNode frame = null;
    LineNumberNode line = null;
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (node instanceof FrameNode later) {
        remove(method, frame);
        frame = later;
      } else if (node instanceof LineNumberNode later) {
        remove(method, line);
        line = later;
      } else if (Code.isReal(node)) {
        frame = null;
        line = null;
      }
    }
  }

  /** Removes all frames, for a class from before Java 6, which must have none. */
  static void dropFrames(MethodNode method) {
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (node instanceof FrameNode) {
        method.instructions.remove(node);
      }
    }
  }

  private static void remove(MethodNode method, @Nullable AbstractInsnNode node) {
    if (node != null) {
      method.instructions.remove(node);
    }
  }

  static boolean isEmpty(AbstractInsnNode start, LabelNode end) {
    return Stream.<AbstractInsnNode>iterate(
            start, node -> !node.equals(end), AbstractInsnNode::getNext)
        .noneMatch(Code::isReal);
  }

  /** The methods of a class that its lambdas and method references name. */
  static Set<String> lambdaBodies(ClassNode type) {
    Set<String> bodies = new HashSet<>();
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode node : method.instructions) {
        if (node instanceof InvokeDynamicInsnNode dynamic) {
          for (Object argument : dynamic.bsmArgs) {
            if (argument instanceof Handle handle && handle.getOwner().equals(type.name)) {
              bodies.add(handle.getName() + handle.getDesc());
            }
          }
        }
      }
    }
    return bodies;
  }

  /** Deletes the bodies of lambdas that were in removed arguments, nested lambdas included. */
  static void dropLostLambdas(ClassNode type, Set<String> bodiesBefore) {
    Set<String> lost = new HashSet<>(bodiesBefore);
    lost.removeAll(lambdaBodies(type));
    if (type.methods.removeIf(
        method ->
            Code.has(method.access, Opcodes.ACC_SYNTHETIC)
                && method.name.startsWith("lambda$")
                && lost.contains(method.name + method.desc))) {
      dropLostLambdas(type, bodiesBefore);
    }
  }
}
