package dev.xstats.processor.read;

import dev.xstats.processor.model.Located;
import dev.xstats.processor.model.Site;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** One XStats annotation on a declaration, read by name so that its class is never loaded. */
record AnnotationUse(Element element, AnnotationMirror mirror, int repetition) {
  static final String PACKAGE = "dev.xstats.annotations";

  /** The uses of one annotation in source order, including those in its repetition container. */
  static List<AnnotationUse> find(Element element, String simpleName) {
    String wanted = PACKAGE + "." + simpleName;
    List<AnnotationUse> usages = new ArrayList<>();
    for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
      String name = nameOf(mirror);
      if (name.equals(wanted)) {
        usages.add(new AnnotationUse(element, mirror, usages.size()));
      } else if (name.equals(wanted + ".List")) {
        repeatedIn(mirror)
            .forEach(repeated -> usages.add(new AnnotationUse(element, repeated, usages.size())));
      }
    }
    return usages;
  }

  private static String nameOf(AnnotationMirror mirror) {
    return ((TypeElement) mirror.getAnnotationType().asElement()).getQualifiedName().toString();
  }

  private static List<AnnotationMirror> repeatedIn(AnnotationMirror container) {
    List<AnnotationMirror> repeated = new ArrayList<>();
    for (AnnotationValue array : container.getElementValues().values()) {
      if (array.getValue() instanceof List<?> items) {
        for (Object item : items) {
          if (((AnnotationValue) item).getValue() instanceof AnnotationMirror mirror) {
            repeated.add(mirror);
          }
        }
      }
    }
    return repeated;
  }

  Site site() {
    return new Site(element, mirror, repetition, null);
  }

  /** The value given for {@code name}, or else its default. */
  <T> Located<T> get(String name, Class<T> type) throws UnresolvedValueException {
    for (ExecutableElement member :
        ElementFilter.methodsIn(mirror.getAnnotationType().asElement().getEnclosedElements())) {
      if (member.getSimpleName().contentEquals(name)) {
        AnnotationValue given = mirror.getElementValues().get(member);
        AnnotationValue value = given != null ? given : member.getDefaultValue();
        Site site = new Site(element, mirror, repetition, given);
        if (value == null || isErroneous(value) || !type.isInstance(value.getValue())) {
          throw new UnresolvedValueException(site);
        }
        return new Located<>(type.cast(value.getValue()), site);
      }
    }
    throw new UnresolvedValueException(site());
  }

  /**
   * Whether a value failed to compile. Compilers pass such a value off as a string, but print only
   * real strings in quotes.
   */
  private static boolean isErroneous(AnnotationValue value) {
    return value.getValue().equals("<error>") && !value.toString().startsWith("\"");
  }
}
