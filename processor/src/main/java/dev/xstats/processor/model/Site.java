package dev.xstats.processor.model;

import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/**
 * A place in the user's source.
 *
 * @param element a declaration
 * @param annotation one of its annotations, or null for the declaration itself
 * @param repetition how many annotations of the same type come before that one
 * @param value one value of the annotation, or null for all of it
 */
public record Site(
    Element element,
    @Nullable AnnotationMirror annotation,
    int repetition,
    @Nullable AnnotationValue value) {
  /** The declaration itself. */
  public static Site of(Element element) {
    return new Site(element, null, 0, null);
  }
}
