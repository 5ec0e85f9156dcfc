package dev.xstats.processor.javac;

import java.util.Comparator;
import java.util.Objects;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Finds a type again in a later round, where the elements of this one are no longer valid. */
record TypeKey(String name, @Nullable String module, TypeElement firstSeen)
    implements Comparable<TypeKey> {
  private static final Comparator<TypeKey> ORDER =
      Comparator.comparing(TypeKey::name).thenComparing(key -> String.valueOf(key.module()));

  static TypeKey of(TypeElement type, Elements elements) {
    ModuleElement module = elements.getModuleOf(type);
    return new TypeKey(
        type.getQualifiedName().toString(),
        module == null ? null : module.getQualifiedName().toString(),
        type);
  }

  /**
   * The type's element in this round. One in a compact source file has no name to look up, but
   * javac keeps its element valid.
   */
  TypeElement resolve(Elements elements) {
    return Objects.requireNonNullElse(
        module == null
            ? elements.getTypeElement(name)
            : elements.getTypeElement(elements.getModuleElement(module), name),
        firstSeen);
  }

  @Override
  public int compareTo(TypeKey other) {
    return ORDER.compare(this, other);
  }
}
