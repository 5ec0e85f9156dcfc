package dev.xstats.processor.read;

import dev.xstats.processor.model.RowAnnotation;
import dev.xstats.processor.model.RowKind;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;

/** Reads the annotations that declare rows. */
public final class RowAnnotations {
  private RowAnnotations() {}

  /** Whether the element has any, whatever their values. */
  public static boolean anyOn(Element element) {
    if (element.getAnnotationMirrors().isEmpty()) {
      return false;
    }
    for (RowKind kind : RowKind.values()) {
      if (!AnnotationUse.find(element, kind.annotationName()).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  static List<RowAnnotation> on(Element element) throws UnresolvedValueException {
    List<RowAnnotation> annotations = new ArrayList<>();
    for (RowKind kind : RowKind.values()) {
      for (AnnotationUse use : AnnotationUse.find(element, kind.annotationName())) {
        annotations.add(
            new RowAnnotation(
                kind,
                use.get("name", String.class),
                use.get("category", Character.class),
                use.get("desc", String.class),
                kind == RowKind.INT_VAL && use.get("peer", Boolean.class).value(),
                use.site()));
      }
    }
    return List.copyOf(annotations);
  }
}
