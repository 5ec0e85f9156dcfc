package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Makes the profiled methods of a class regions. */
final class RegionWeaving {
  private static final String PROFILED = Annotations.descriptor(Annotations.PROFILED);

  private final ClassNode type;
  private final String scope;
  private final String lettersOut;
  private final Optional<Map<String, Object>> onClass;
  private final Selection selection;
  private final RegionHolder holder;
  private final List<String> regionNames = new ArrayList<>();

  private RegionWeaving(ClassNode type, WeavingContext context) {
    this.type = type;
    this.scope = type.name.replace('/', '.').replace('$', '.');
    this.lettersOut = context.compiledOut().profile().apply(scope);
    this.onClass = Annotations.find(type.invisibleAnnotations, PROFILED);
    this.selection = context.selectionFor(type.name);
    long earlier = type.methods.stream().flatMap(RegionWeaving::holdersOf).distinct().count();
    this.holder =
        new RegionHolder(
            type.name,
            scope,
            RegionHolder.SUFFIX + (earlier == 0 ? "" : earlier + 1),
            context.isOptional());
  }

  /**
   * Weaves a class, and returns the class of its regions if it has any.
   *
   * @param minimallyWoven the methods that are profiled only if an annotation asks for it
   */
  static Optional<Woven.Companion> weaveAll(
      ClassNode type, WeavingContext context, Set<String> minimallyWoven)
      throws CannotWeaveException {
    RegionWeaving weaving = new RegionWeaving(type, context);
    List<MethodNode> methods = new ArrayList<>(type.methods);
    if (context.loaded().isPresent()) {
      // A JVM hands the methods over in an order of its own, and the holder must stay the same.
      methods.sort(Comparator.comparing(method -> method.name + method.desc));
    }
    for (MethodNode method : methods) {
      if (method.instructions.size() > 0 && holdersOf(method).findAny().isEmpty()) {
        weaving.weave(method, minimallyWoven.contains(method.name + method.desc));
      }
    }
    if (weaving.holder.size() == 0) {
      return Optional.empty();
    }
    ClassNode holder = weaving.holder.build();
    context.loaded().ifPresent(options -> weaving.nameForContents(holder, options.link()));
    return Optional.of(Woven.Companion.of(holder, type.name));
  }

  private void nameForContents(ClassNode built, String link) {
    String old = built.name;
    long hash = link.hashCode();
    for (String name : regionNames) {
      hash = 1_000_003 * hash + name.hashCode();
    }
    built.name = old + "_" + Long.toHexString(hash);
    for (MethodNode method :
        Stream.concat(type.methods.stream(), built.methods.stream()).toList()) {
      for (AbstractInsnNode node : method.instructions) {
        if (node instanceof MethodInsnNode call && call.owner.equals(old)) {
          call.owner = built.name;
        } else if (node instanceof FieldInsnNode field && field.owner.equals(old)) {
          field.owner = built.name;
        }
      }
    }
  }

  /** Takes the annotations off, so that a second weaving does not add what a mask left out. */
  static boolean unmark(ClassNode type) {
    boolean any = Annotations.remove(type.invisibleAnnotations, PROFILED);
    for (MethodNode method : type.methods) {
      any |= Annotations.remove(method.invisibleAnnotations, PROFILED);
    }
    return any;
  }

  /** The region holders that a method calls, which an earlier weaving has added. */
  private static Stream<String> holdersOf(MethodNode method) {
    return Arrays.stream(method.instructions.toArray())
        .flatMap(
            node -> node instanceof MethodInsnNode call ? Stream.of(call.owner) : Stream.empty())
        .filter(owner -> owner.contains(RegionHolder.SUFFIX));
  }

  private void weave(MethodNode method, boolean onlyIfAnnotated) throws CannotWeaveException {
    boolean isInSource = !Code.has(method.access, Opcodes.ACC_SYNTHETIC | Opcodes.ACC_BRIDGE);
    Optional<Map<String, Object>> own = Annotations.find(method.invisibleAnnotations, PROFILED);
    if (isInSource && (own.isPresent() || (onClass.isPresent() && !isImplicit(method)))) {
      makeRegion(method, own.orElse(Map.of()));
    } else if (!onlyIfAnnotated
        && (isInSource || method.name.startsWith("lambda$"))
        && !selection.equals(Selection.NONE)
        && AdviceWeaving.isPossible(method)
        && selection.includes(type.name, method)) {
      makeRegion(method, Map.of());
    }
  }

  /** Whether javac could have added a method by itself. */
  private boolean isImplicit(MethodNode method) {
    if (Code.isConstructor(method)) {
      return method.desc.equals("()V")
          && Arrays.stream(method.instructions.toArray()).filter(Code::isReal).count() == 3;
    }
    return method.name.equals("<clinit>")
        || (Code.has(type.access, Opcodes.ACC_ENUM)
            && Code.has(method.access, Opcodes.ACC_STATIC)
            && (method.name.equals("values") || method.name.equals("valueOf")));
  }

  private void makeRegion(MethodNode method, Map<String, Object> own) throws CannotWeaveException {
    Map<String, Object> inherited = onClass.orElse(Map.of());
    char category =
        (Character) own.getOrDefault("category", inherited.getOrDefault("category", 'H'));
    if (CompiledOut.covers(lettersOut, OptionalInt.of(category))) {
      return;
    }
    if (holder.size() == RegionHolder.MOST_REGIONS) {
      throw new CannotWeaveException(
          method, "a class may have at most 4,000 profiled methods; split it");
    }
    IntFunction<Code> exit = slot -> new Code().local(Opcodes.ALOAD, slot).add(holder.exit());
    AdviceWeaving.apply(
        type,
        method,
        new Advice(
            List.of(RegionHolder.TOKEN),
            slot -> new Code().op(Opcodes.ACONST_NULL).local(Opcodes.ASTORE, slot),
            slot -> holder.enterNext().local(Opcodes.ASTORE, slot),
            exit,
            exit,
            RegionWeaving::abandon,
            ProbeHandler.Catches.ANY_LOAD_FAILURE));
    String name = nameIn(own).orElse(nameIn(inherited).orElse(scope) + "." + signature(method));
    holder.add(category, name);
    regionNames.add(category + name);
  }

  /** Clears the token, by which the runtime later sees that the call has ended. */
  private static Code abandon(int slot) {
    return new Code()
        .local(Opcodes.ALOAD, slot)
        .op(Opcodes.ICONST_0, Opcodes.ACONST_NULL, Opcodes.AASTORE);
  }

  private static Optional<String> nameIn(Map<String, Object> annotation) {
    return Optional.ofNullable((String) annotation.get("name")).filter(name -> !name.isEmpty());
  }

  private static String signature(MethodNode method) {
    return Arrays.stream(Type.getArgumentTypes(method.desc))
        .map(Type::getClassName)
        .map(name -> name.substring(name.lastIndexOf('.') + 1).replace('$', '.'))
        .collect(Collectors.joining(", ", method.name + "(", ")"));
  }
}
