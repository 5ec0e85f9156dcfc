package dev.xstats.processor.read;

import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** Finds the declarations that are to be profiled. */
public final class Regions {
  /** The qualified name of {@code Profiled}. */
  public static final String ANNOTATION = AnnotationUse.PACKAGE + ".Profiled";

  private Regions() {}

  /** Whether a declaration itself has {@code Profiled}. */
  public static boolean isMarked(Element element) {
    return !AnnotationUse.find(element, "Profiled").isEmpty();
  }

  /** Whether a type or one of its methods has {@code Profiled}. */
  public static boolean anyIn(TypeElement type) {
    return isMarked(type)
        || type.getEnclosedElements().stream()
            .anyMatch(member -> member instanceof ExecutableElement && isMarked(member));
  }
}
