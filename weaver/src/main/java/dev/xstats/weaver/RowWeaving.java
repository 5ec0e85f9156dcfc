package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Makes a method record one of its rows. All of its events have the method's first line. */
final class RowWeaving {
  private final ClassNode type;
  private final MemberRow row;
  private final MethodNode method;
  private final EntryClass entryClass;
  private final List<EntryPoint> entryPoints;
  private final Position position;

  /** The enum that the row is split by, which its entry points take first. */
  private final @Nullable Type label;

  private RowWeaving(
      ClassNode type, MemberRow row, EntryClass entryClass, List<EntryPoint> entryPoints) {
    this.row = row;
    this.method = row.method();
    this.type = type;
    this.entryClass = entryClass;
    this.entryPoints = entryPoints;
    this.position = Position.in(type, Code.firstLine(method));
    this.label =
        entryPoints.stream()
            .map(entryPoint -> Type.getArgumentTypes(entryPoint.descriptor()))
            .filter(arguments -> arguments.length > 2 && arguments[0].getSort() == Type.OBJECT)
            .map(arguments -> arguments[0])
            .findFirst()
            .orElse(null);
  }

  /** Weaves a class's rows, and says whether any of them is compiled in. */
  static boolean weaveAll(ClassNode type, WeavingContext context) throws CannotWeaveException {
    if (type.methods.stream().anyMatch(method -> method.name.equals(WovenNames.WOVEN_MARK))) {
      return false;
    }
    List<RowWeaving> live = new ArrayList<>();
    for (MemberRow row : MemberRow.in(type)) {
      if (row.isLocalIn(type)) {
        throw new CannotWeaveException(
            row.method(), "a lambda, or a local or anonymous class, cannot have rows");
      }
      EntryClass entryClass = context.entryClassOf(MemberRow.tableOf(type));
      List<EntryPoint> entryPoints = entryClass.entryPointsFor(row.key());
      if (entryPoints.isEmpty() || row.method().instructions.size() == 0) {
        throw new CannotWeaveException(
            row.method(),
            "its table "
                + entryClass.table().replace('/', '.')
                + " is missing or out of date; compile this source with xstats-processor, as one"
                + " of javac's input files");
      }
      if (!entryPoints.get(0).compiledOut()) {
        live.add(new RowWeaving(type, row, entryClass, entryPoints));
      }
    }
    // Each goes around those before it: a timer covers none of the others, which run in order.
    Collections.reverse(live);
    live.sort(Comparator.comparing(weaving -> weaving.row.kind() != RowKind.TIME_VAL));
    for (RowWeaving weaving : live) {
      weaving.weave();
    }
    if (!live.isEmpty()) {
      type.methods.add(mark());
    }
    return !live.isEmpty();
  }

  private static MethodNode mark() {
    int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
    MethodNode mark = new MethodNode(access, WovenNames.WOVEN_MARK, "()V", null, null);
    mark.instructions = new Code().op(Opcodes.RETURN).list();
    return mark;
  }

  private void weave() throws CannotWeaveException {
    switch (row.kind()) {
      case COUNTER -> {
        if (failure().isPresent()) {
          AdviceWeaving.apply(type, method, outcome(failure().get()));
        } else {
          recordOnEntry(new Code());
        }
      }
      case TIME_VAL -> AdviceWeaving.apply(type, method, timer());
      case GAUGE -> AdviceWeaving.apply(type, method, callsInFlight());
      case INT_VAL -> {
        if (row.parameter() == MemberKeys.ON_METHOD) {
          AdviceWeaving.apply(type, method, result());
        } else {
          recordOnEntry(argument());
        }
      }
    }
  }

  /** The entry point for a call that throws, if the row keeps those apart. */
  private Optional<EntryPoint> failure() {
    return entryClass.entryPointsFor(MemberKeys.ofFailure(row.key())).stream().findFirst();
  }

  private Advice outcome(EntryPoint failure) {
    return new Advice(
        labelLocal(),
        this::saveLabel,
        null,
        slot -> savedLabel(slot).add(call(entryPoints.get(0))),
        slot -> savedLabel(slot).add(call(failure)),
        null,
        entryClass.catches());
  }

  private void recordOnEntry(Code value) {
    Code probe = labelArgument().add(value).add(call(entryPoints.get(0)));
    AdviceWeaving.prependProbe(type, method, probe, entryClass.catches());
  }

  private Code argument() {
    return load(row.parameter()).add(widen(Type.getArgumentTypes(method.desc)[row.parameter()]));
  }

  private Advice result() {
    Type result = Type.getReturnType(method.desc);
    IntFunction<Code> record =
        slot -> {
          Code code = new Code().op(result.getSize() == 2 ? Opcodes.DUP2 : Opcodes.DUP);
          code.add(widen(result));
          if (label != null) {
            code.add(savedLabel(slot)).op(Opcodes.DUP_X2, Opcodes.POP);
          }
          return code.add(call(entryPoints.get(0)));
        };
    return new Advice(
        labelLocal(), this::saveLabel, null, record, null, null, entryClass.catches());
  }

  private Advice timer() {
    EntryPoint start = returningToken().orElseThrow();
    EntryPoint stop = returningNothing();
    boolean takesLabel = Type.getArgumentCount(start.descriptor()) > 2;
    Optional<EntryPoint> onCompletion =
        entryClass.entryPointsFor(MemberKeys.ofCompletion(row.key())).stream().findFirst();
    return passingToken(
        slot -> (takesLabel ? savedLabel(slot) : new Code()).add(call(start)),
        resultSlot ->
            onCompletion
                .map(later -> new Code().local(Opcodes.ALOAD, resultSlot).add(call(later)))
                .orElseGet(() -> call(stop)),
        () -> call(failure().orElse(stop)),
        stop);
  }

  /**
   * Advice for a gauge. Its token is what the entry added, 1 or 0, so an entry that was lost has no
   * exit either.
   */
  private Advice callsInFlight() {
    EntryPoint add = returningNothing();
    // A table of link level 2 has only the method that adds.
    Supplier<Code> enter =
        () ->
            returningToken()
                .map(this::call)
                .orElseGet(
                    () -> new Code().op(Opcodes.LCONST_1).add(call(add)).op(Opcodes.LCONST_1));
    Supplier<Code> leave = () -> new Code().op(Opcodes.LNEG).add(call(add));
    return passingToken(
        slot -> savedLabel(slot).add(enter.get()), resultSlot -> leave.get(), leave, add);
  }

  private Optional<EntryPoint> returningToken() {
    return entryPoints.stream().filter(point -> point.descriptor().endsWith(")J")).findFirst();
  }

  private EntryPoint returningNothing() {
    return entryPoints.stream()
        .filter(point -> point.descriptor().endsWith(")V"))
        .findFirst()
        .orElseThrow();
  }

  /**
   * Advice whose entry gives a token, a long, to its exit. The token is 0 if the entry failed.
   *
   * @param enter pushes the token
   * @param onReturn takes the label, if there is one, and the token from the stack, as does {@code
   *     onThrow}. It is given the slot of the result.
   * @param exit the entry point that ends a call
   */
  private Advice passingToken(
      IntFunction<Code> enter,
      IntFunction<Code> onReturn,
      Supplier<Code> onThrow,
      EntryPoint exit) {
    int token = labelLocal().size();
    IntFunction<Code> arguments = slot -> savedLabel(slot).local(Opcodes.LLOAD, slot + token);
    return new Advice(
        Frames.withLocals(labelLocal(), token, List.of(Opcodes.LONG)),
        slot -> saveLabel(slot).op(Opcodes.LCONST_0).local(Opcodes.LSTORE, slot + token),
        slot -> enter.apply(slot).local(Opcodes.LSTORE, slot + token),
        slot -> arguments.apply(slot).add(onReturn.apply(slot + token + 2)),
        slot -> arguments.apply(slot).add(onThrow.get()),
        exit.unstopped() < 0 ? null : slot -> countUnstopped(exit.unstopped(), slot + token),
        entryClass.catches());
  }

  /**
   * Leaves the exit to the runtime, by adding 1 to the row's element of an array. A monitor is the
   * only way to do that atomically with no call. With a token of 0 there is nothing to end, and the
   * table must not be touched, since its initialiser may not have run; a division stops that case.
   */
  private Code countUnstopped(int element, int tokenSlot) {
    int error = tokenSlot + 2;
    int array = error + 1;
    LabelNode locked = new LabelNode();
    LabelNode add = new LabelNode();
    LabelNode unlocked = new LabelNode();
    LabelNode failed = new LabelNode();
    List<Object> thrown = List.of(Code.THROWABLE);
    List<Object> locals = Frames.withLocals(List.of(), error, List.of(Code.THROWABLE, "[I"));
    // Taking a monitor can overflow the stack again, just after it is taken. So the addition is in
    // a handler, which is reached either by that error or by throwing the first.
    method.tryCatchBlocks.add(0, new TryCatchBlockNode(locked, add, add, null));
    // The JIT compiles a method only if it can see that every path releases the monitor.
    method.tryCatchBlocks.add(0, new TryCatchBlockNode(add, unlocked, failed, null));
    return new Code()
        .op(Opcodes.LCONST_1)
        .local(Opcodes.LLOAD, tokenSlot)
        .op(Opcodes.LDIV, Opcodes.POP2)
        .add(
            new FieldInsnNode(
                Opcodes.GETSTATIC, entryClass.table(), WovenNames.UNSTOPPED_FIELD, "[I"))
        .op(Opcodes.DUP)
        .local(Opcodes.ASTORE, array)
        .op(Opcodes.MONITORENTER)
        .add(locked)
        .local(Opcodes.ALOAD, error)
        .op(Opcodes.ATHROW)
        .target(add, locals, thrown)
        .local(Opcodes.ALOAD, array)
        .push(element)
        .op(Opcodes.DUP2, Opcodes.IALOAD, Opcodes.ICONST_1, Opcodes.IADD, Opcodes.IASTORE)
        .local(Opcodes.ALOAD, array)
        .op(Opcodes.MONITOREXIT)
        .add(unlocked)
        .op(Opcodes.ATHROW)
        .target(failed, locals, thrown)
        .local(Opcodes.ALOAD, array)
        .op(Opcodes.MONITOREXIT, Opcodes.POP);
  }

  private Code call(EntryPoint entryPoint) {
    return entryClass.call(entryPoint, position);
  }

  private static Code widen(Type value) {
    return value.getSize() == 2 ? new Code() : new Code().op(Opcodes.I2L);
  }

  private Code load(int parameter) {
    Type[] parameters = Type.getArgumentTypes(method.desc);
    int slot = Code.has(method.access, Opcodes.ACC_STATIC) ? 0 : 1;
    for (int i = 0; i < parameter; i++) {
      slot += parameters[i].getSize();
    }
    return new Code().local(parameters[parameter].getOpcode(Opcodes.ILOAD), slot);
  }

  private Code labelArgument() {
    return label == null
        ? new Code()
        : load(List.of(Type.getArgumentTypes(method.desc)).lastIndexOf(label));
  }

  private List<Object> labelLocal() {
    return label == null ? List.of() : List.of(label.getInternalName());
  }

  /** Copies the label into a local, since the body may assign to the parameter. */
  private Code saveLabel(int slot) {
    return label == null ? new Code() : labelArgument().local(Opcodes.ASTORE, slot);
  }

  private Code savedLabel(int slot) {
    return label == null ? new Code() : new Code().local(Opcodes.ALOAD, slot);
  }
}
