package dev.xstats.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.xstats.processor.model.GeneratedCode;
import javax.lang.model.element.Modifier;

/** The runtime's types as generated code names them. */
final class LinkTypes {
  /** The level of the link API that generated code needs. */
  static final int LEVEL = 3;

  static final ClassName STAT_ROW = ClassName.get("dev.xstats", "StatRow");
  static final ClassName STAT_VALUE = ClassName.get("dev.xstats", "StatValue");
  static final ClassName REGISTRATION = ClassName.get("dev.xstats", "Registration");
  static final ClassName PROBE = ClassName.get(GeneratedCode.LINK_PACKAGE, "Probe");
  static final ClassName WEAVABLE = ClassName.get(GeneratedCode.LINK_PACKAGE, "Weavable");
  static final ClassName SUMMARY = ClassName.get(GeneratedCode.LINK_PACKAGE, "Summary");
  static final ClassName GENERATED = ClassName.get(GeneratedCode.LINK_PACKAGE, "Generated");
  static final ClassName GUARD = ClassName.get(GeneratedCode.LINK_PACKAGE, "Guard");
  static final ClassName TABLE = ClassName.get(GeneratedCode.LINK_PACKAGE, "Table");
  static final ClassName THREAD_CELL = ClassName.get(GeneratedCode.LINK_PACKAGE, "ThreadCell");
  static final ClassName VALUE_CELL = ClassName.get(GeneratedCode.LINK_PACKAGE, "ValueCell");
  static final ClassName BUCKET_CELL = ClassName.get(GeneratedCode.LINK_PACKAGE, "BucketCell");
  static final ClassName TARGET = ClassName.get(GeneratedCode.LINK_PACKAGE, "Target");
  static final TypeName ANY_ENUM =
      ParameterizedTypeName.get(
          ClassName.get(Enum.class), WildcardTypeName.subtypeOf(Object.class));

  /** The constant that a cell class inherits. */
  static final String SLOT_COUNT = "SLOT_COUNT";

  private LinkTypes() {}

  /** Starts a class that coverage tools leave out. */
  static TypeSpec.Builder generatedClass(ClassName name, Modifier... modifiers) {
    return TypeSpec.classBuilder(name).addAnnotation(GENERATED).addModifiers(modifiers);
  }
}
