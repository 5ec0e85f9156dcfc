package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Makes a method record one of its rows. All of its events have the method's first line. */
final class RowWeaving {
  private final MemberRow row;
  private final MethodNode method;
  private final Link link;
  private final List<Twin> twins;
  private final Position position;

  /** The enum that the row is split by, which its twins take first. */
  private final @Nullable Type label;

  private RowWeaving(ClassNode type, MemberRow row, Link link, List<Twin> twins) {
    this.row = row;
    this.method = row.method();
    this.link = link;
    this.twins = twins;
    this.position = Position.in(type, Code.firstLine(method));
    this.label =
        twins.stream()
            .map(twin -> Type.getArgumentTypes(twin.descriptor()))
            .filter(arguments -> arguments.length > 2 && arguments[0].getSort() == Type.OBJECT)
            .map(arguments -> arguments[0])
            .findFirst()
            .orElse(null);
  }

  /** Weaves a class's rows, and says whether any of them is compiled in. */
  static boolean weaveAll(ClassNode type, Targets targets) throws Refusal {
    if (type.methods.stream().anyMatch(method -> method.name.equals(Linkage.WOVEN_MARK))) {
      return false;
    }
    List<RowWeaving> live = new ArrayList<>();
    for (MemberRow row : MemberRow.in(type)) {
      if (row.isLocalIn(type)) {
        throw new Refusal(
            row.method(), "a lambda, or a local or anonymous class, cannot have rows");
      }
      Link link = targets.linkOf(MemberRow.tableOf(type));
      List<Twin> twins = link.twinsFor(row.key());
      if (twins.isEmpty() || row.method().instructions.size() == 0) {
        throw new Refusal(
            row.method(),
            "its table "
                + link.table().replace('/', '.')
                + " is missing or out of date; compile this source with xstats-processor, as one"
                + " of javac's input files");
      }
      if (!twins.get(0).compiledOut()) {
        live.add(new RowWeaving(type, row, link, twins));
      }
    }
    // Each goes around those before it: a timer covers none of the others, which run in order.
    Collections.reverse(live);
    live.sort(Comparator.comparing(weaving -> !weaving.row.kind().equals("TimeVal")));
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
    MethodNode mark = new MethodNode(access, Linkage.WOVEN_MARK, "()V", null, null);
    mark.instructions = new Code().op(Opcodes.RETURN).list();
    return mark;
  }

  private void weave() throws Refusal {
    switch (row.kind()) {
      case "Counter" -> Bracketing.prepend(method, labelArgument().add(call(twins.get(0))));
      case "TimeVal" -> Bracketing.apply(method, timer());
      case "Gauge" -> Bracketing.apply(method, callsInFlight());
      default -> {
        if (row.parameter() == MemberKeys.ON_METHOD) {
          Bracketing.apply(method, result());
        } else {
          Bracketing.prepend(method, labelArgument().add(argument()).add(call(twins.get(0))));
        }
      }
    }
  }

  private Code argument() {
    return load(row.parameter()).add(widen(Type.getArgumentTypes(method.desc)[row.parameter()]));
  }

  private Bracket result() {
    Type result = Type.getReturnType(method.desc);
    IntFunction<Code> record =
        slot -> {
          Code code = new Code().op(result.getSize() == 2 ? Opcodes.DUP2 : Opcodes.DUP);
          code.add(widen(result));
          if (label != null) {
            code.add(savedLabel(slot)).op(Opcodes.DUP_X2, Opcodes.POP);
          }
          return code.add(call(twins.get(0)));
        };
    return new Bracket(labelLocal(), this::saveLabel, record, null, null);
  }

  private Bracket timer() {
    Twin start = twins.get(0).descriptor().endsWith(")J") ? twins.get(0) : twins.get(1);
    Twin stop = twins.get(1 - twins.indexOf(start));
    int token = labelLocal().size();
    IntFunction<Code> enter =
        slot ->
            saveLabel(slot)
                .add(takesLabel(start) ? savedLabel(slot) : new Code())
                .add(call(start))
                .local(Opcodes.LSTORE, slot + token);
    IntFunction<Code> exit =
        slot -> savedLabel(slot).local(Opcodes.LLOAD, slot + token).add(call(stop));
    return new Bracket(
        Frames.withLocals(labelLocal(), token, List.of(Opcodes.LONG)),
        enter,
        exit,
        exit,
        countUnstopped(stop, slot -> isNotZero(slot + token)));
  }

  private static boolean takesLabel(Twin start) {
    return Type.getArgumentCount(start.descriptor()) > 2;
  }

  /** Leaves the exit to the runtime, by adding 0 or 1 to the row's element without a call. */
  private @Nullable IntFunction<Code> countUnstopped(Twin exit, IntFunction<Code> amount) {
    if (exit.unstopped() < 0) {
      return null;
    }
    return slot ->
        new Code()
            .add(new FieldInsnNode(Opcodes.GETSTATIC, link.table(), Linkage.UNSTOPPED_FIELD, "[I"))
            .push(exit.unstopped())
            .op(Opcodes.DUP2, Opcodes.IALOAD)
            .add(amount.apply(slot))
            .op(Opcodes.IADD, Opcodes.IASTORE);
  }

  private static Code isNotZero(int longSlot) {
    return new Code()
        .local(Opcodes.LLOAD, longSlot)
        .op(Opcodes.LCONST_0, Opcodes.LCMP, Opcodes.ICONST_1, Opcodes.IAND);
  }

  private Bracket callsInFlight() {
    IntFunction<Code> enter =
        slot -> saveLabel(slot).add(savedLabel(slot)).op(Opcodes.LCONST_1).add(call(twins.get(0)));
    IntFunction<Code> exit =
        slot -> savedLabel(slot).add(new LdcInsnNode(-1L)).add(call(twins.get(0)));
    return new Bracket(
        labelLocal(), enter, exit, exit, countUnstopped(twins.get(0), slot -> new Code().push(1)));
  }

  private Code call(Twin twin) {
    return link.call(twin, position);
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

  /** The body may assign to the parameter. */
  private Code saveLabel(int slot) {
    return label == null ? new Code() : labelArgument().local(Opcodes.ASTORE, slot);
  }

  private Code savedLabel(int slot) {
    return label == null ? new Code() : new Code().local(Opcodes.ALOAD, slot);
  }
}
