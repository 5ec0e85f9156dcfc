package dev.xstats.processor.generate;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import java.util.function.Supplier;
import javax.lang.model.element.Modifier;

/**
 * Generates the classes that stand in for the runtime's where it is optional. They name its types
 * only as type arguments and in method bodies, neither of which reflection loads.
 */
final class OptionalTypes {
  /** Silences the casts to a type variable that stands for one of the runtime's types. */
  static final AnnotationSpec UNCHECKED =
      AnnotationSpec.builder(SuppressWarnings.class).addMember("value", "$S", "unchecked").build();

  private final Names names;
  private final TypeVariableName row;
  private final TypeVariableName value;

  OptionalTypes(Names names) {
    this.names = names;
    this.row = TypeVariableName.get(names.free("R"));
    this.value = TypeVariableName.get(names.free("V"));
  }

  /** What a generated method returns, given an expression for the runtime's registration. */
  static CodeBlock registration(Names names, CodeBlock ofRuntime) {
    return names.isOptional()
        ? CodeBlock.of("new $T($L)", names.registrationClass(), ofRuntime)
        : ofRuntime;
  }

  /** The type of a row's constant. */
  TypeName rowType() {
    return ParameterizedTypeName.get(names.rowClass(), LinkTypes.STAT_ROW, LinkTypes.STAT_VALUE);
  }

  TypeSpec rowClass() {
    String index = names.free("index");
    String name = names.free("name");
    CodeBlock declared = CodeBlock.of("$L.row($L)", names.inTable(names.table()), index);
    String needsRuntime = ", or null unless {@code isActive()}";
    return publicClass(names.rowClass(), "A row, which can be named where there is no runtime.")
        .addJavadoc("\n@param <$T> always {@code StatRow}\n", row)
        .addJavadoc("@param <$T> always {@code StatValue}\n", value)
        .addAnnotation(UNCHECKED)
        .addTypeVariable(row)
        .addTypeVariable(value)
        .addSuperinterface(ParameterizedTypeName.get(ClassName.get(Supplier.class), row))
        .addField(field(TypeName.INT, index, "Its position in the table."))
        .addField(field(ClassName.get(String.class), name, "Its name."))
        .addMethod(
            MethodSpec.constructorBuilder()
                .addJavadoc(
                    "Names a row.\n\n@param $L its position\n@param $L its name\n", index, name)
                .addParameter(int.class, index)
                .addParameter(String.class, name)
                .addStatement("this.$1L = $1L", index)
                .addStatement("this.$1L = $1L", name)
                .build())
        .addMethod(
            getter("name", ClassName.get(String.class), "the row's name", CodeBlock.of("$L", name)))
        .addMethod(
            getter(
                "lifetimeCount",
                TypeName.LONG,
                "its count since the start, which is 0 unless {@code isActive()}",
                CodeBlock.of("isActive() ? $L.lifetimeCount() : 0", declared)))
        .addMethod(
            getter(
                "read",
                value,
                "its figures since the last reset" + needsRuntime,
                CodeBlock.of("isActive() ? ($T) $L.read() : null", value, declared)))
        .addMethod(
            getter(
                "readLifetime",
                value,
                "its figures since the start" + needsRuntime,
                CodeBlock.of("isActive() ? ($T) $L.readLifetime() : null", value, declared)))
        .addMethod(
            getter(
                    "get",
                    row,
                    "the row in the runtime" + needsRuntime,
                    CodeBlock.of("isActive() ? ($T) $L : null", row, declared))
                .toBuilder()
                .addAnnotation(Override.class)
                .build())
        .addMethod(
            MethodSpec.methodBuilder("toString")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .returns(String.class)
                .addStatement("return $L", name)
                .build())
        .build();
  }

  TypeSpec registrationClass() {
    String ofRuntime = names.free("ofRuntime");
    return publicClass(names.registrationClass(), "Undoes the call that returned it.")
        .addSuperinterface(AutoCloseable.class)
        .addField(
            field(ClassName.OBJECT, ofRuntime, "Null if there is nothing to undo.").toBuilder()
                .addModifiers(Modifier.TRANSIENT)
                .build())
        .addMethod(
            MethodSpec.constructorBuilder()
                .addJavadoc(
                    "Wraps a registration.\n\n@param $L the runtime's, or null\n", ofRuntime)
                .addParameter(Object.class, ofRuntime)
                .addStatement("this.$1L = $1L", ofRuntime)
                .build())
        .addMethod(
            MethodSpec.methodBuilder("close")
                .addJavadoc("Removes what was added. A second call does nothing.\n")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .beginControlFlow("if ($L != null)", ofRuntime)
                .addStatement("(($T) $L).close()", LinkTypes.REGISTRATION, ofRuntime)
                .endControlFlow()
                .build())
        .build();
  }

  private static TypeSpec.Builder publicClass(ClassName name, String javadoc) {
    return LinkTypes.generatedClass(name, Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .addJavadoc("$L\n", javadoc);
  }

  private static FieldSpec field(TypeName type, String name, String javadoc) {
    return FieldSpec.builder(type, name, Modifier.PRIVATE, Modifier.FINAL)
        .addJavadoc("$L\n", javadoc)
        .build();
  }

  private static MethodSpec getter(String name, TypeName type, String javadoc, CodeBlock result) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc("Asks the row.\n\n@return $L\n", javadoc)
        .addModifiers(Modifier.PUBLIC)
        .returns(type)
        .addStatement("return $L", result)
        .build();
  }
}
