package dev.xstats.processor.read;

import dev.xstats.processor.model.Located;
import dev.xstats.processor.model.RowAnnotation;
import dev.xstats.processor.model.RowOptions;
import dev.xstats.weaver.RowKind;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;

/** Reads the annotations that declare rows. */
public final class RowAnnotations {
  private RowAnnotations() {}

  /** Whether an element has an annotation that declares a row, whatever its values. */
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
                options(kind, use),
                use.site()));
      }
    }
    return List.copyOf(annotations);
  }

  private static RowOptions options(RowKind kind, AnnotationUse use)
      throws UnresolvedValueException {
    boolean isTime = kind == RowKind.TIME_VAL;
    boolean hasValues = isTime || kind == RowKind.INT_VAL;
    Located<Boolean> no = new Located<>(false, use.site());
    Located<List<Object>> buckets =
        hasValues ? use.getConstants("buckets") : new Located<>(List.of(), use.site());
    return new RowOptions(
        isTime ? new Located<>("", use.site()) : use.get("unit", String.class),
        hasValues && (use.get("percentiles", Boolean.class).value() || !buckets.value().isEmpty()),
        isTime ? use.get("sampleEvery", Integer.class) : new Located<>(1, use.site()),
        use.get("by", TypeMirror.class),
        buckets,
        isTime || kind == RowKind.COUNTER ? use.getFlag("outcome") : no,
        isTime ? use.getFlag("async") : no);
  }
}
