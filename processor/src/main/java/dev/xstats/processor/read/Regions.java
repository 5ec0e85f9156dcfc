package dev.xstats.processor.read;

import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** Finds the declarations that are to be profiled. */
public final class Regions {
  /** The annotation that marks them. */
  public static final String ANNOTATION = AnnotationUse.PACKAGE + ".Profiled";

  private Regions() {}

  /** Whether a declaration itself is marked. */
  public static boolean isMarked(Element element) {
    return !AnnotationUse.find(element, "Profiled").isEmpty();
  }

  /** Whether a type is marked, or one of its methods. */
  public static boolean anyIn(TypeElement type) {
    return isMarked(type)
        || type.getEnclosedElements().stream()
            .anyMatch(member -> member instanceof ExecutableElement && isMarked(member));
  }
}
