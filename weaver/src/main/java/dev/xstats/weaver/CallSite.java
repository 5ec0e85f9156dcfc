package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A call that the weaver changes or removes.
 *
 * @param probe its entry point, if it is a method of a generated class
 */
record CallSite(Kind kind, MethodInsnNode call, WeavingContext.@Nullable Probe probe, int line) {
  enum Kind {
    /** Records a row; its arguments are always evaluated. */
    ROW,
    /** Traces a message; its arguments may be skipped. */
    MESSAGE,
    STATS_MESSAGE,
    PROFILE_VALUE,
    TRACE_TEST,
    CALLER_LINE
  }

  static List<CallSite> in(ClassNode type, MethodNode method, WeavingContext context) {
    List<CallSite> sites = new ArrayList<>();
    // A bridge or an accessor has no source line of its own.
    boolean isInSource =
        !Code.has(method.access, Opcodes.ACC_SYNTHETIC) || method.name.startsWith("lambda$");
    int line = 0;
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof LineNumberNode entry) {
        line = entry.line;
      } else if (node instanceof MethodInsnNode call) {
        WeavingContext.Probe probe = context.probe(type.name, call.owner, call.name, call.desc);
        Kind kind = kindOf(call, probe);
        if (kind != null) {
          sites.add(new CallSite(kind, call, probe, line));
        } else if (isInSource
            && context.blamesCaller(call.owner, call.name, call.desc)
            && !CallerLineWeaving.surrounds(call)) {
          sites.add(new CallSite(Kind.CALLER_LINE, call, null, line));
        }
      }
    }
    return sites;
  }

  private static @Nullable Kind kindOf(MethodInsnNode call, WeavingContext.@Nullable Probe probe) {
    if (probe != null) {
      return call.name.equals("trace") ? Kind.MESSAGE : Kind.ROW;
    }
    if (call.owner.equals(WovenNames.PROFILE) && call.name.equals("value")) {
      return Kind.PROFILE_VALUE;
    }
    if (!call.owner.equals(WovenNames.TRACE)) {
      return null;
    }
    return switch (call.name) {
      case "printf", "message" -> Kind.MESSAGE;
      case "statsPrintf" -> Kind.STATS_MESSAGE;
      case "enabled" -> Kind.TRACE_TEST;
      default -> null;
    };
  }

  /** Whether the call's first argument is a category, which more arguments follow. */
  boolean hasCategory() {
    return kind == Kind.MESSAGE || kind == Kind.STATS_MESSAGE || kind == Kind.PROFILE_VALUE;
  }

  /** What a handler around the call catches. Only an entry class can warn of a missing runtime. */
  ProbeHandler.Catches catches() {
    return probe == null ? ProbeHandler.Catches.FULL_HEAP : probe.entryClass().catches();
  }
}
