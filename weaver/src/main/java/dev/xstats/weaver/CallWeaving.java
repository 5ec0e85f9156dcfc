package dev.xstats.weaver;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Weaves the calls in one method. */
final class CallWeaving {
  private final ClassWeaving owner;
  private final MethodNode method;
  private final boolean onlyRemoves;
  private final boolean hasThis;

  /** The same locals serve every site, since none keeps a value there while another runs. */
  private final int spareSlot;

  /** With {@code onlyRemoves}, the method does not grow. */
  CallWeaving(ClassWeaving owner, MethodNode method, boolean onlyRemoves) {
    this.owner = owner;
    this.method = method;
    this.onlyRemoves = onlyRemoves || !owner.shims().arePossible();
    this.hasThis = Shims.hasThis(method);
    this.spareSlot = method.maxLocals;
  }

  void weave(List<CallSite> sites) {
    Set<AbstractInsnNode> needFlow =
        sites.stream().filter(CallSite::needsFlow).map(CallSite::call).collect(Collectors.toSet());
    Flow flow = new Flow(owner.type().name, method, needFlow);
    // All are found before any edit, and woven before the calls inside them.
    Map<CallSite, TraceArguments> messages = new LinkedHashMap<>();
    for (CallSite site : sites) {
      if (site.hasCategory()) {
        messages.put(site, TraceArguments.of(site.call(), flow));
      }
    }
    messages.forEach((site, arguments) -> weaveMessage(site, arguments, flow));
    for (CallSite site : sites) {
      if (!messages.containsKey(site) && isStillThere(site.call())) {
        weaveOther(site, flow);
      }
    }
    method.maxLocals++;
    Tidying.of(method);
  }

  /** A call is never the last instruction, so only a removed one has no successor. */
  private static boolean isStillThere(MethodInsnNode call) {
    return call.getNext() != null;
  }

  private void weaveMessage(CallSite site, TraceArguments arguments, Flow flow) {
    MethodInsnNode call = site.call();
    if (!isStillThere(call)) {
      return;
    }
    if (site.kind() != CallSite.Kind.MESSAGE) {
      CompiledOut out = owner.compiledOut();
      String letters =
          site.kind() == CallSite.Kind.STATS_MESSAGE ? out.stats() : out.profile().apply("");
      removeIf(CompiledOut.covers(letters, arguments.category()), call);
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
    Targets.Probe probe = site.probe();
    String lettersOut = probe == null ? owner.compiledOut().trace() : probe.twin().lettersOut();
    boolean isOut = CompiledOut.covers(lettersOut, arguments.category());
    if (isOut && arguments.isSkippable()) {
      Removal.withArguments(method, call, arguments);
      owner.noteRemoval();
    } else if (!removeIf(isOut, call) && !onlyRemoves) {
      if (arguments.isSkippable()) {
        guard(site, arguments, flow.stateAfter(call));
      }
      redirect(site);
    }
  }

  private void guard(CallSite site, TraceArguments arguments, Flow.State after) {
    Targets.Probe probe = site.probe();
    OptionalInt category = arguments.category();
    LabelNode skip = new LabelNode();
    Code guard = new Code();
    if (category.isEmpty()) {
      guard.op(Opcodes.DUP).local(Opcodes.ISTORE, spareSlot);
    }
    guard
        .invokeStatic(
            probe == null ? Linkage.TRACE : probe.link().name(),
            probe == null ? "enabled" : Linkage.TRACE_GUARD,
            "(C)Z")
        .jump(Opcodes.IFEQ, skip)
        .add(
            category.isEmpty()
                ? new Code().local(Opcodes.ILOAD, spareSlot)
                : new Code().push(category.getAsInt()));
    method.instructions.insertBefore(arguments.first(), guard.list());
    method.instructions.insert(
        site.call(), new Code().target(skip, after.locals(), after.stack()).list());
  }

  private void weaveOther(CallSite site, Flow flow) {
    MethodInsnNode call = site.call();
    Targets.Probe probe = site.probe();
    if (site.kind() == CallSite.Kind.TRACE_TEST) {
      removeIf(CompiledOut.covers(owner.compiledOut().trace(), Code.constantBefore(call)), call);
    } else if (probe != null) {
      if (!removeIf(probe.twin().compiledOut(), call) && !onlyRemoves) {
        redirect(site);
      }
    } else if (!onlyRemoves) {
      Code begin = owner.shims().blame(hasThis, positionOf(site));
      CallerBlame.surround(method, call, flow.stateAfter(call), begin, spareSlot);
      owner.noteChange();
    }
  }

  private boolean removeIf(boolean isCompiledOut, MethodInsnNode call) {
    if (isCompiledOut) {
      Removal.ofCall(method, call);
      owner.noteRemoval();
    }
    return isCompiledOut;
  }

  private void redirect(CallSite site) {
    Targets.Probe probe = site.probe();
    Code replacement =
        probe == null
            ? owner.shims().trace(site.call(), hasThis, positionOf(site))
            : probe.link().call(probe.twin(), positionOf(site));
    if (site.call().getOpcode() != Opcodes.INVOKESTATIC) {
      method.instructions.insertBefore(site.call(), checkReceiver(site.call()).list());
    }
    method.instructions.insertBefore(site.call(), replacement.list());
    method.instructions.remove(site.call());
    owner.noteChange();
  }

  /** A null instance must fail as it does unwoven, and not only once a mask is switched on. */
  private Code checkReceiver(MethodInsnNode call) {
    Code store = new Code();
    Code load = new Code();
    int slot = spareSlot;
    for (Type argument : Type.getArgumentTypes(call.desc)) {
      store = new Code().local(argument.getOpcode(Opcodes.ISTORE), slot).add(store);
      load.local(argument.getOpcode(Opcodes.ILOAD), slot);
      slot += argument.getSize();
    }
    method.maxLocals = Math.max(method.maxLocals, slot);
    return store
        .op(Opcodes.DUP)
        .invokeStatic(
            "java/util/Objects", "requireNonNull", "(Ljava/lang/Object;)Ljava/lang/Object;")
        .op(Opcodes.POP)
        .add(load);
  }

  private Position positionOf(CallSite site) {
    return Position.in(owner.type(), site.line());
  }
}
