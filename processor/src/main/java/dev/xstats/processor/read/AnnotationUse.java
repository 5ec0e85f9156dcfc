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

  /** A flag that annotations of an older release lack, and that is then false. */
  Located<Boolean> getFlag(String name) throws UnresolvedValueException {
    return isGiven(name) ? get(name, Boolean.class) : new Located<>(false, site());
  }

  /** The strings or numbers of an array, which is empty unless it is given. */
  Located<List<Object>> getConstants(String name) throws UnresolvedValueException {
    if (!isGiven(name)) {
      return new Located<>(List.of(), site());
    }
    Located<Object> given = get(name, Object.class);
    List<Object> constants = new ArrayList<>();
    if (!(given.value() instanceof List<?> items)) {
      throw new UnresolvedValueException(given.site());
    }
    for (Object item : items) {
      AnnotationValue value = (AnnotationValue) item;
      if (isErroneous(value)) {
        throw new UnresolvedValueException(given.site());
      }
      constants.add(
          value.getValue() instanceof Character letter ? (Object) (long) letter : value.getValue());
    }
    return new Located<>(List.copyOf(constants), given.site());
  }

  private boolean isGiven(String name) {
    return mirror.getElementValues().keySet().stream()
        .anyMatch(member -> member.getSimpleName().contentEquals(name));
  }

  /**
   * Whether a value failed to compile. Compilers pass such a value off as a string, but print only
   * real strings in quotes.
   */
  private static boolean isErroneous(AnnotationValue value) {
    return value.getValue().equals("<error>") && !value.toString().startsWith("\"");
  }
}
