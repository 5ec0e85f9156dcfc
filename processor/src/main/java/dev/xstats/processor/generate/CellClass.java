package dev.xstats.processor.generate;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.RowKind;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import javax.lang.model.element.Modifier;

/**
 * Generates the nested class that holds one thread's storage. Even its private members get a
 * comment, since users who run doclint on everything cannot edit it.
 */
final class CellClass {
  private final List<Row> rows;
  private final Names names;
  private final CompiledIn compiledIn;
  private final String cell;

  CellClass(List<Row> rows, Names names, CompiledIn compiledIn) {
    this.rows = rows;
    this.names = names;
    this.compiledIn = compiledIn;
    this.cell = names.free("cell");
  }

  /** The class, or nothing if no row needs storage. */
  Optional<TypeSpec> generate() {
    List<Row> stored = rows.stream().filter(compiledIn::counts).toList();
    if (stored.isEmpty()) {
      return Optional.empty();
    }
    TypeSpec.Builder type =
        TypeSpec.classBuilder(names.cellClass())
            .addJavadoc("One thread's storage. It is not loaded until something is recorded.\n")
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .superclass(LinkTypes.THREAD_CELL)
            .addField(slots())
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addJavadoc("Creates an empty cell.\n")
                    .addModifiers(Modifier.PRIVATE)
                    .build())
            .addMethod(mine());
    for (Row row : stored) {
      type.addField(field(row));
      type.addMethods(
          row.kind() == RowKind.COUNTER
              ? List.of(countOne(row), countAmount(row))
              : List.of(recordValue(row)));
    }
    reader("counter", TypeName.LONG, kind -> kind == RowKind.COUNTER).ifPresent(type::addMethod);
    reader("value", LinkTypes.VALUE_CELL, kind -> kind != RowKind.COUNTER)
        .ifPresent(type::addMethod);
    return Optional.of(type.build());
  }

  private FieldSpec slots() {
    return FieldSpec.builder(
            ArrayTypeName.of(names.cellClass()),
            names.free("SLOTS"),
            Modifier.PRIVATE,
            Modifier.STATIC,
            Modifier.FINAL)
        .addJavadoc("The cells, found by thread id.\n")
        .initializer("new $T[$L]", names.cellClass(), LinkTypes.SLOT_COUNT)
        .build();
  }

  private FieldSpec field(Row row) {
    FieldSpec.Builder field =
        row.kind() == RowKind.COUNTER
            ? FieldSpec.builder(long.class, names.cellField(row), Modifier.PRIVATE)
            : FieldSpec.builder(
                    LinkTypes.VALUE_CELL, names.cellField(row), Modifier.PRIVATE, Modifier.FINAL)
                .initializer("new $T()", LinkTypes.VALUE_CELL);
    return field.addJavadoc("This thread's share of {@code $L}.\n", row.name()).build();
  }

  private MethodSpec mine() {
    return MethodSpec.methodBuilder("mine")
        .addJavadoc("Finds this thread's cell.\n\n@return the cell, or null on a virtual thread\n")
        .addAnnotation(
            AnnotationSpec.builder(SuppressWarnings.class)
                .addMember("value", "$S", "NullAway")
                .build())
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(names.cellClass())
        .addStatement(
            "return find($L, $L, $T::new)", names.table(), names.free("SLOTS"), names.cellClass())
        .build();
  }

  private MethodSpec countOne(Row row) {
    return recording(row)
        .beginControlFlow("if ($L != null)", cell)
        .addStatement("$L++", storage(row))
        .nextControlFlow("else")
        .addStatement("$L.countShared($L, 1)", names.table(), names.rowInCell(row))
        .endControlFlow()
        .build();
  }

  private MethodSpec countAmount(Row row) {
    String amount = names.parameter(row.kind());
    return recording(row, amount)
        .beginControlFlow(
            "if ($L != null && $L.fits($L, $L))", cell, names.table(), storage(row), amount)
        .addStatement("$L += $L", storage(row), amount)
        .nextControlFlow("else")
        .addStatement("$L.countShared($L, $L)", names.table(), names.rowInCell(row), amount)
        .endControlFlow()
        .build();
  }

  private MethodSpec recordValue(Row row) {
    String parameter = names.parameter(row.kind());
    String value =
        row.kind() == RowKind.TIME_VAL ? names.table() + ".duration(" + parameter + ")" : parameter;
    return recording(row, parameter)
        .beginControlFlow("if ($L != null)", cell)
        .addStatement("$L.record($L, $L)", cell, storage(row), value)
        .nextControlFlow("else")
        .addStatement("$L.recordShared($L, $L)", names.table(), names.rowInCell(row), value)
        .endControlFlow()
        .build();
  }

  private MethodSpec.Builder recording(Row row, String parameter) {
    return recording(row)
        .addJavadoc("\n@param $L what to store\n", parameter)
        .addParameter(long.class, parameter);
  }

  private MethodSpec.Builder recording(Row row) {
    return MethodSpec.methodBuilder(row.kind().recordingMethod(row))
        .addJavadoc("Stores an event of {@code $L}.\n", row.name())
        .addModifiers(Modifier.STATIC)
        .addStatement("$T $L = mine()", names.cellClass(), cell);
  }

  private String storage(Row row) {
    return cell + "." + names.cellField(row);
  }

  /** The override through which the runtime reads fields by row ordinal, if it has any to read. */
  private Optional<MethodSpec> reader(String name, TypeName returned, Predicate<RowKind> reads) {
    String parameter = names.free("row");
    CodeBlock.Builder cases = CodeBlock.builder();
    for (int ordinal = 0; ordinal < rows.size(); ordinal++) {
      Row row = rows.get(ordinal);
      if (compiledIn.counts(row) && reads.test(row.kind())) {
        String field = names.cellField(row);
        cases.addStatement(
            "case $L -> $L", ordinal, field.equals(parameter) ? "this." + field : field);
      }
    }
    if (cases.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        MethodSpec.methodBuilder(name)
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PROTECTED)
            .returns(returned)
            .addParameter(int.class, parameter)
            .beginControlFlow("return switch ($L)", parameter)
            .addCode(cases.build())
            .addStatement("default -> super.$L($L)", name, parameter)
            .addCode("$<};\n")
            .build());
  }
}
