package dev.xstats.weaver;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Weaves the calls in one method. */
final class CallWeaving {
  private final ClassWeaving owner;
  private final MethodNode method;
  private final boolean onlyRemoves;

  /**
   * The first free local. Every call site uses the same ones, since none keeps a value there while
   * another runs.
   */
  private final int spareSlot;

  private final Map<CallSite, UnpackedArguments> unpacked = new HashMap<>();

  /**
   * Prepares to weave; with {@code onlyRemoves}, calls are only removed, so the method does not
   * grow.
   */
  CallWeaving(ClassWeaving owner, MethodNode method, boolean onlyRemoves) {
    this.owner = owner;
    this.method = method;
    this.onlyRemoves = onlyRemoves;
    this.spareSlot = method.maxLocals;
  }

  void weave(List<CallSite> sites) {
    Set<AbstractInsnNode> calls = sites.stream().map(CallSite::call).collect(Collectors.toSet());
    FrameAnalysis original = new FrameAnalysis(owner.type().name, method, calls);
    FrameAnalysis frames =
        !onlyRemoves && unpackArguments(sites, original)
            ? new FrameAnalysis(owner.type().name, method, calls)
            : original;
    // All are found before any edit, and woven before the calls inside them.
    Map<CallSite, TraceArguments> messages = new LinkedHashMap<>();
    for (CallSite site : sites) {
      if (site.hasCategory()) {
        messages.put(site, TraceArguments.of(site.call(), frames));
      }
    }
    messages.forEach((site, arguments) -> weaveMessage(site, arguments, frames));
    for (CallSite site : sites) {
      if (!messages.containsKey(site) && isStillThere(site.call())) {
        weaveOther(site, frames);
      }
    }
    method.maxLocals++;
    Cleanup.of(method);
  }

  /** Unpacks the arguments of the messages that allow it; false if there are none. */
  private boolean unpackArguments(List<CallSite> sites, FrameAnalysis frames) {
    for (CallSite site : sites) {
      WeavingContext.Probe probe = site.probe();
      if (site.kind() == CallSite.Kind.MESSAGE
          && (probe == null || !probe.entryClass().isOfLevel2())) {
        TraceArguments arguments = TraceArguments.of(site.call(), frames);
        UnpackedArguments values = UnpackedArguments.of(method, site.call(), arguments, frames);
        if (values != null) {
          unpacked.put(site, values);
        }
      }
    }
    return !unpacked.isEmpty();
  }

  /**
   * Whether a call has not been removed. It is never the last instruction, so it has a successor.
   */
  private static boolean isStillThere(MethodInsnNode call) {
    return call.getNext() != null;
  }

  private void weaveMessage(CallSite site, TraceArguments arguments, FrameAnalysis frames) {
    MethodInsnNode call = site.call();
    if (!isStillThere(call)) {
      return;
    }
    if (site.kind() != CallSite.Kind.MESSAGE) {
      CompiledOut out = owner.compiledOut();
      String letters =
          site.kind() == CallSite.Kind.STATS_MESSAGE ? out.stats() : out.profile().apply("");
      removeOrCover(CompiledOut.covers(letters, arguments.category()), site, frames);
      return;
    }
    if (!arguments.isSkippable()) {
      owner.report(
          new Finding(
              Finding.Kind.ARGUMENTS_KEPT,
              method.name,
              site.line(),
              "this trace call's arguments assign, switch or match a pattern, so they are"
                  + " evaluated even while it is off"));
    }
    WeavingContext.Probe probe = site.probe();
    String lettersOut =
        probe == null ? owner.compiledOut().trace() : probe.entryPoint().lettersOut();
    boolean isOut = CompiledOut.covers(lettersOut, arguments.category());
    if (isOut && arguments.isSkippable()) {
      Removal.withArguments(method, call, arguments);
      owner.noteRemoval();
    } else if (!removeIf(isOut, call) && !onlyRemoves) {
      FrameAnalysis.State after = frames.stateAfter(call);
      ProbeHandler handler = handlerFor(site, after);
      // A test is a branch to coverage tools, so there is none unless it saves work.
      if (arguments.isSkippable() && !arguments.areFree(owner.type(), method, call)) {
        skipWhileOff(site, arguments, after, handler);
      }
      UnpackedArguments values = unpacked.get(site);
      if (values != null) {
        String beginner = probe == null ? WovenNames.WEAVING : probe.entryClass().name();
        replace(call, values.trace(beginner, positionOf(site), spareSlot), after, handler);
      } else {
        redirect(site, after, handler);
      }
    }
  }

  /** Puts a test of the mask before a message's arguments. */
  private void skipWhileOff(
      CallSite site,
      TraceArguments arguments,
      FrameAnalysis.State after,
      @Nullable ProbeHandler handler) {
    WeavingContext.Probe probe = site.probe();
    OptionalInt category = arguments.category();
    LabelNode skip = new LabelNode();
    Code test =
        probe == null
            ? new Code().invokeStatic(WovenNames.TRACE, "enabled", "(C)Z")
            : new Code().invokeStatic(probe.entryClass().name(), WovenNames.TRACE_GUARD, "(C)Z");
    Code code = new Code();
    if (category.isEmpty()) {
      code.op(Opcodes.DUP).local(Opcodes.ISTORE, spareSlot);
    }
    code.add(handler == null ? test : handler.cover(test))
        .jump(Opcodes.IFEQ, skip)
        .add(
            category.isEmpty()
                ? new Code().local(Opcodes.ILOAD, spareSlot)
                : new Code().push(category.getAsInt()));
    method.instructions.insertBefore(arguments.first(), code.list());
    method.instructions.insert(
        site.call(), new Code().target(skip, after.locals(), after.stack()).list());
  }

  private void weaveOther(CallSite site, FrameAnalysis frames) {
    MethodInsnNode call = site.call();
    WeavingContext.Probe probe = site.probe();
    if (site.kind() == CallSite.Kind.TRACE_TEST) {
      String lettersOut = owner.compiledOut().trace();
      removeOrCover(CompiledOut.covers(lettersOut, Code.constantBefore(call)), site, frames);
    } else if (probe != null) {
      if (!removeIf(probe.entryPoint().compiledOut(), call) && !onlyRemoves) {
        FrameAnalysis.State after = frames.stateAfter(call);
        redirect(site, after, handlerFor(site, after));
      }
    } else if (!onlyRemoves) {
      CallerLineWeaving.surround(method, call, frames, positionOf(site), spareSlot);
      owner.noteChange();
    }
  }

  /** Weaves a call that takes no source line. */
  private void removeOrCover(boolean isCompiledOut, CallSite site, FrameAnalysis frames) {
    MethodInsnNode call = site.call();
    if (removeIf(isCompiledOut, call) || onlyRemoves || ProbeHandler.covers(method, call)) {
      return;
    }
    FrameAnalysis.State after = frames.stateAfter(call);
    ProbeHandler handler = handlerFor(site, after);
    if (handler != null) {
      replace(call, new Code().invokeStatic(call.owner, call.name, call.desc), after, handler);
    }
  }

  /**
   * A handler for a call; null if other values wait on the stack during the call, since a handler
   * would lose them.
   */
  private @Nullable ProbeHandler handlerFor(CallSite site, FrameAnalysis.State after) {
    int results = site.call().desc.endsWith(")V") ? 0 : 1;
    return after.stack().size() == results ? new ProbeHandler(method, site.catches()) : null;
  }

  private boolean removeIf(boolean isCompiledOut, MethodInsnNode call) {
    if (isCompiledOut) {
      Removal.ofCall(method, call);
      owner.noteRemoval();
    }
    return isCompiledOut;
  }

  /** Replaces a call by one that also takes its file and line. */
  private void redirect(CallSite site, FrameAnalysis.State after, @Nullable ProbeHandler handler) {
    MethodInsnNode call = site.call();
    WeavingContext.Probe probe = site.probe();
    Code replacement =
        probe == null
            ? new Code()
                .push(positionOf(site))
                .invokeStatic(WovenNames.WEAVING, call.name, WeavingContext.withPosition(call.desc))
            : probe.entryClass().call(probe.entryPoint(), positionOf(site));
    if (call.getOpcode() != Opcodes.INVOKESTATIC) {
      method.instructions.insertBefore(call, checkReceiver(call).list());
    }
    replace(call, replacement, after, handler);
  }

  private void replace(
      MethodInsnNode call,
      Code replacement,
      FrameAnalysis.State after,
      @Nullable ProbeHandler handler) {
    Code code =
        handler == null ? replacement : handler.cover(replacement).add(handler.thenResume(after));
    method.instructions.insertBefore(call, code.list());
    method.instructions.remove(call);
    owner.noteChange();
  }

  /** Code that throws for a null instance, as the unwoven call does whatever the mask says. */
  private Code checkReceiver(MethodInsnNode call) {
    List<Object> arguments = Frames.parameters(call.desc);
    method.maxLocals = Math.max(method.maxLocals, spareSlot + Frames.size(arguments));
    // Unlike Objects.requireNonNull, this needs no class that may have to be loaded.
    MethodInsnNode getClass =
        new MethodInsnNode(
            Opcodes.INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;");
    return new Code()
        .storeAll(arguments, spareSlot)
        .op(Opcodes.DUP)
        .add(getClass)
        .op(Opcodes.POP)
        .loadAll(arguments, spareSlot);
  }

  private Position positionOf(CallSite site) {
    return Position.in(owner.type(), site.line());
  }
}
