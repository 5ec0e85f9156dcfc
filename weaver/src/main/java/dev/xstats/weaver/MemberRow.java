package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A row on a method or on one of its parameters.
 *
 * @param parameter its index in the method's descriptor, or {@link MemberKeys#ON_METHOD}
 * @param key the name by which the entry class knows it
 */
record MemberRow(RowKind kind, MethodNode method, int parameter, String key) {
  /** The rows of a class. Bridges are left out, which carry copies of the annotations. */
  static List<MemberRow> in(ClassNode type) {
    MemberKeys keys = new MemberKeys();
    List<MemberRow> rows = new ArrayList<>();
    for (MethodNode method : type.methods) {
      if (Code.has(method.access, Opcodes.ACC_BRIDGE)) {
        continue;
      }
      rows.addAll(on(method, method.invisibleAnnotations, MemberKeys.ON_METHOD, 0, keys));
      if (method.invisibleParameterAnnotations == null) {
        continue;
      }
      // Compilers differ in whether they list the parameters that they added themselves.
      int unlisted = Type.getArgumentCount(method.desc) - method.invisibleAnnotableParameterCount;
      int added = Code.isConstructor(method) ? addedParameters(type) : 0;
      for (int i = 0; i < method.invisibleAnnotableParameterCount; i++) {
        rows.addAll(on(method, method.invisibleParameterAnnotations[i], i + unlisted, added, keys));
      }
    }
    return rows;
  }

  private static List<MemberRow> on(
      MethodNode method,
      @Nullable List<AnnotationNode> annotations,
      int parameter,
      int added,
      MemberKeys keys) {
    List<MemberRow> rows = new ArrayList<>();
    for (RowKind kind : RowKind.values()) {
      Annotations.find(annotations, Annotations.descriptor(kind.annotationName()))
          .map(elements -> (String) elements.getOrDefault("name", ""))
          .map(name -> keys.next(kind, name, method.name, parameter - added))
          .ifPresent(key -> rows.add(new MemberRow(kind, method, parameter, key)));
    }
    return rows;
  }

  /** Whether the row is on a lambda or in a local class, where no processor can see it. */
  boolean isLocalIn(ClassNode type) {
    return type.outerClass != null || Code.has(method.access, Opcodes.ACC_SYNTHETIC);
  }

  /** An enum's constructor starts with a name and an ordinal; an inner class's, with its outer. */
  private static int addedParameters(ClassNode type) {
    if (Code.has(type.access, Opcodes.ACC_ENUM)) {
      return 2;
    }
    return asNested(type).filter(nested -> !Code.has(nested.access, Opcodes.ACC_STATIC)).isPresent()
        ? 1
        : 0;
  }

  private static Optional<InnerClassNode> asNested(ClassNode type) {
    return type.innerClasses.stream().filter(nested -> nested.name.equals(type.name)).findFirst();
  }

  /** The name of the class that the processor generates for a class's rows. */
  static String tableOf(ClassNode type) {
    int packageEnd = type.name.lastIndexOf('/') + 1;
    String simpleName =
        asNested(type).map(nested -> nested.innerName).orElse(type.name.substring(packageEnd));
    return type.name.substring(0, packageEnd)
        + Annotations.find(type.invisibleAnnotations, Annotations.descriptor("StatsTable"))
            .map(elements -> (String) elements.get("className"))
            .filter(given -> !given.isEmpty())
            .orElse(simpleName + "Stats");
  }
}
