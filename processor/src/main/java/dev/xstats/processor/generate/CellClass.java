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
import dev.xstats.processor.model.TableDeclaration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/**
 * Generates the nested class that holds one thread's storage. Even its private members get a
 * comment, since users who run doclint on everything cannot edit it.
 */
final class CellClass {
  /** The JIT leaves a method of over 8,000 bytes to the interpreter, and a case takes up to 19. */
  private static final int CASES_IN_A_METHOD = 400;

  private final List<Row> rows;
  private final Names names;
  private final CompiledIn compiledIn;
  private final boolean hasInstances;

  CellClass(TableDeclaration table, Names names, CompiledIn compiledIn) {
    this.rows = table.rows();
    this.names = names;
    this.compiledIn = compiledIn;
    this.hasInstances = table.hasInstances();
  }

  /** The class, or nothing if no row needs storage. */
  Optional<TypeSpec> generate() {
    List<Row> stored = rows.stream().filter(compiledIn::stores).toList();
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
    if (hasInstances) {
      type.addMethod(mineInInstance());
    }
    for (Row row : stored) {
      if (CellMethods.isField(row)) {
        type.addField(field(row));
      }
      type.addMethods(new CellMethods(names, false).of(row));
      if (hasInstances) {
        type.addMethods(new CellMethods(names, true).of(row));
      }
    }
    type.addMethods(readers("counter", TypeName.LONG));
    type.addMethods(readers("value", LinkTypes.VALUE_CELL));
    type.addMethods(readers("buckets", LinkTypes.BUCKET_CELL));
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

  private static TypeName fieldType(Row row) {
    if (row.kind() == RowKind.COUNTER) {
      return TypeName.LONG;
    }
    return row.options().percentiles() ? LinkTypes.BUCKET_CELL : LinkTypes.VALUE_CELL;
  }

  private FieldSpec field(Row row) {
    FieldSpec.Builder field =
        FieldSpec.builder(fieldType(row), names.cellField(row), Modifier.PRIVATE);
    if (row.kind() != RowKind.COUNTER) {
      field.addModifiers(Modifier.FINAL).initializer("new $T()", fieldType(row));
    }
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

  private MethodSpec mineInInstance() {
    return MethodSpec.methodBuilder("mine")
        .addJavadoc("Finds this thread's cell in an instance.\n\n")
        .addJavadoc("@param $L the instance\n", names.instance())
        .addJavadoc("@return the cell, or null if the thread has to share one\n")
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(names.cellClass())
        .addParameter(names.instanceClass(), names.instance())
        .addStatement(
            "return find($1L.$2L, $1L.$3L, $4L, $5T::new)",
            names.instance(),
            names.instanceTarget(),
            names.instanceSlots(),
            names.free("SLOTS"),
            names.cellClass())
        .build();
  }

  /**
   * The override through which the runtime reads fields by row ordinal, if it has any to read. In a
   * large table it hands the later rows on, from one private method to the next.
   */
  private List<MethodSpec> readers(String name, TypeName returned) {
    String parameter = names.free("row");
    List<CodeBlock> cases = new ArrayList<>();
    for (int ordinal = 0; ordinal < rows.size(); ordinal++) {
      Row row = rows.get(ordinal);
      if (compiledIn.stores(row) && CellMethods.isField(row) && fieldType(row).equals(returned)) {
        String field = names.cellField(row);
        cases.add(
            CodeBlock.of(
                "case $L -> $L", ordinal, field.equals(parameter) ? "this." + field : field));
      }
    }
    List<MethodSpec> methods = new ArrayList<>();
    for (int from = 0; from < cases.size(); from += CASES_IN_A_METHOD) {
      int to = Math.min(cases.size(), from + CASES_IN_A_METHOD);
      MethodSpec.Builder method =
          from == 0
              ? MethodSpec.methodBuilder(name)
                  .addAnnotation(Override.class)
                  .addModifiers(Modifier.PROTECTED)
              : MethodSpec.methodBuilder(name + from).addModifiers(Modifier.PRIVATE);
      method
          .returns(returned)
          .addParameter(int.class, parameter)
          .beginControlFlow("return switch ($L)", parameter);
      cases.subList(from, to).forEach(method::addStatement);
      String next = to < cases.size() ? name + to : "super." + name;
      methods.add(
          method.addStatement("default -> $L($L)", next, parameter).addCode("$<};\n").build());
    }
    return methods;
  }
}
