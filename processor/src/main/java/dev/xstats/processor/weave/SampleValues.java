package dev.xstats.processor.weave;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Values that {@link java.util.Formatter} treats as it would any value of a type. */
final class SampleValues {
  private static final List<Object> EXACT =
      List.of(true, 'a', (byte) 1, (short) 1, 1, 1L, 1f, 1d, BigInteger.ONE, BigDecimal.ONE);

  /** Types whose values suit conversions of their own. */
  private static final List<String> SPECIAL =
      List.of(
          "java.math.BigInteger",
          "java.math.BigDecimal",
          "java.util.Date",
          "java.util.Calendar",
          "java.util.Formattable",
          "java.time.temporal.TemporalAccessor");

  private SampleValues() {}

  /**
   * A sample value of a type, or null if the type does not tell which conversions suit its values.
   */
  static @Nullable Object of(TypeMirror given, JavacServices javac) {
    Types types = javac.types();
    if (given.getKind() == TypeKind.ARRAY) {
      return "";
    }
    Element element =
        given.getKind().isPrimitive()
            ? types.boxedClass((PrimitiveType) given)
            : given.getKind() == TypeKind.DECLARED ? types.asElement(given) : null;
    if (!(element instanceof TypeElement type) || type.getKind().isInterface()) {
      return null;
    }
    for (Object value : EXACT) {
      if (type.getQualifiedName().contentEquals(value.getClass().getName())) {
        return value;
      }
    }
    TypeMirror erased = types.erasure(type.asType());
    boolean mayBeSpecial =
        SPECIAL.stream()
            .flatMap(name -> Stream.ofNullable(javac.elements().getTypeElement(name)))
            .map(Element::asType)
            .anyMatch(
                special -> types.isSubtype(erased, special) || types.isSubtype(special, erased));
    return mayBeSpecial ? null : "";
  }
}
