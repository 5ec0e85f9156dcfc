package dev.xstats.processor.generate;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.xstats.processor.model.CompileMasks;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.TableContext;
import dev.xstats.processor.model.TableDeclaration;
import dev.xstats.weaver.WovenNames;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Generates the class of a table that passed its checks. */
public final class StatsClass {
  private final TableDeclaration table;
  private final Names names;
  private final CompiledIn compiledIn;
  private final Declarations declarations;
  private final EntryClass entryClass;
  private final TraceMembers trace;
  private final InstanceClass instances;

  private StatsClass(TableDeclaration table, CompileMasks masks, boolean isOptional) {
    this.table = table;
    this.names = new Names(table, isOptional);
    this.compiledIn = CompiledIn.of(table, masks);
    this.declarations = new Declarations(table, names);
    this.entryClass = new EntryClass(table, names, compiledIn);
    this.trace = new TraceMembers(names, compiledIn);
    this.instances = new InstanceClass(table, names, compiledIn);
  }

  /**
   * The text of the class's source file.
   *
   * @param isOptional whether it must also work with no runtime
   */
  public static String source(
      TableDeclaration table, TableContext context, CompileMasks masks, boolean isOptional) {
    StatsClass generator = new StatsClass(table, masks, isOptional);
    return SourceText.of(generator.generate(), generator.falseAlarms(), table, context);
  }

  /** The warnings that users could do nothing about. */
  private List<String> falseAlarms() {
    List<String> warnings =
        new ArrayList<>(List.of("NullAway", "StatementSwitchToExpressionSwitch", "unused"));
    if (table.rows().stream().anyMatch(row -> row.options().isLabelled())) {
      warnings.addAll(List.of("deprecation", "removal"));
    }
    if (names.rowNames().contains(WovenNames.ENTRY_CLASS)) {
      warnings.add("static");
    }
    return warnings;
  }

  private TypeSpec.Builder generate() {
    TypeSpec.Builder type =
        LinkTypes.generatedClass(names.outerClass())
            .addJavadoc(
                "Records and reads the statistics that {@code $L} declares.\n", table.name())
            .addAnnotation(
                AnnotationSpec.builder(LinkTypes.WEAVABLE)
                    .addMember("value", "$S", table.name())
                    .build())
            .addMethod(noInstances());
    entryClass.unstoppedField().ifPresent(type::addField);
    ProbeMethods probes =
        new ProbeMethods(compiledIn, new ProbeShape(names, MethodRole.PROBE, false));
    for (Row row : table.rows()) {
      type.addMethods(probes.of(row));
      probes.observe(row).ifPresent(type::addMethod);
    }
    type.addMethods(List.of(trace.method(MethodRole.PROBE), isActive(), enable(), dump()));
    if (table.hasInstances()) {
      type.addMethods(instances.openers()).addType(instances.generate());
    }
    type.addMethod(new FailureHandling(names).lost()).addType(entryClass.generate());
    return names.isOptional() ? addNestedTable(type) : addTable(type);
  }

  /** Adds all that has one of the runtime's types in a field or a private signature. */
  private TypeSpec.Builder addTable(TypeSpec.Builder type) {
    type.addField(tableField()).addField(parameterTypesField());
    trace.gateField().ifPresent(type::addField);
    table.rows().forEach(row -> type.addField(declaredRow(row)));
    List<Row> probed = new ArrayList<>(table.rows());
    for (Row row : table.rows()) {
      row.failures()
          .ifPresent(
              twin -> {
                probed.add(twin);
                type.addField(declarations.failuresField(row, twin));
              });
    }
    declarations.targetField(compiledIn).ifPresent(type::addField);
    type.addMethods(new ProbeBodies(names, compiledIn, false).of(probed));
    trace.body().ifPresent(type::addMethod);
    declarations.optionsMethod().ifPresent(type::addMethod);
    return type.addStaticBlock(registration())
        .addTypes(new CellClass(table, names, compiledIn).generate());
  }

  /** Adds those in a class of their own, and what stands in for them where there is no runtime. */
  private TypeSpec.Builder addNestedTable(TypeSpec.Builder type) {
    TypeSpec.Builder nested =
        LinkTypes.generatedClass(
                names.tableClass(), Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .addJavadoc("The table in the runtime. It is not initialised unless there is one.\n")
            .addMethod(noInstances());
    if (table.hasInstances()) {
      nested.addType(instances.stateClass());
    }
    OptionalTypes standIns = new OptionalTypes(names);
    for (int index = 0; index < table.rows().size(); index++) {
      Row row = table.rows().get(index);
      type.addField(
          publicRow(standIns.rowType(), row)
              .initializer("new $T<>($L, $S)", names.rowClass(), index, row.name())
              .build());
    }
    return type.addType(standIns.rowClass())
        .addType(standIns.registrationClass())
        .addType(addTable(nested).build());
  }

  private static MethodSpec noInstances() {
    return MethodSpec.constructorBuilder()
        .addJavadoc("Has no instances.\n")
        .addModifiers(Modifier.PRIVATE)
        .build();
  }

  private FieldSpec tableField() {
    return FieldSpec.builder(
            LinkTypes.TABLE, names.table(), Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .addJavadoc(
            "The table in the runtime, made with its link level, name and compiled-out letters.\n")
        .initializer(declarations.table(compiledIn))
        .build();
  }

  /**
   * A field of class literals. On JDK 17, C2 counts a class as unloaded until code from the same
   * jar has resolved it.
   */
  private FieldSpec parameterTypesField() {
    return FieldSpec.builder(
            Object[].class,
            names.free("PARAMETER_TYPES"),
            Modifier.PRIVATE,
            Modifier.STATIC,
            Modifier.FINAL)
        .addJavadoc("Resolves the probes' parameter types, without which the JIT inlines none.\n")
        .initializer("{$T.class, $T.class, $T.class}", String.class, Enum.class, LinkTypes.STAT_ROW)
        .build();
  }

  private FieldSpec declaredRow(Row row) {
    FieldSpec.Builder field =
        names.isOptional()
            ? FieldSpec.builder(LinkTypes.STAT_ROW, row.name(), Modifier.STATIC, Modifier.FINAL)
                .addJavadoc("The row in the runtime.\n")
            : publicRow(LinkTypes.STAT_ROW, row);
    String summary = JavadocSummary.of(row.doc());
    if (!summary.isEmpty()) {
      field.addAnnotation(
          AnnotationSpec.builder(LinkTypes.SUMMARY).addMember("value", "$S", summary).build());
    }
    return field.initializer(declarations.row(row)).build();
  }

  private FieldSpec.Builder publicRow(TypeName type, Row row) {
    FieldSpec.Builder field =
        FieldSpec.builder(type, row.name(), Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
            .addJavadoc("$L\n", rowJavadoc(row));
    return row.isDeprecated() ? field.addAnnotation(Deprecated.class) : field;
  }

  private String rowJavadoc(Row row) {
    String own = row.isOnMember() ? "" : JavadocText.of(row.doc(), names.rowNames());
    String summary = "The row {@code " + row.name() + "}, in category " + row.category() + ".";
    if (own.isEmpty()) {
      return summary;
    }
    return own.startsWith("@") ? summary + "\n\n" + own : own;
  }

  private CodeBlock registration() {
    return declarations.summary().toBuilder()
        .add(entryClass.registration())
        .addStatement("$L.register()", names.table())
        .build();
  }

  private MethodSpec isActive() {
    return MethodSpec.methodBuilder("isActive")
        .addJavadoc("Checks for a runtime that can serve this table, whatever the masks say.\n\n")
        .addJavadoc("@return false if it is missing or too old, so that nothing is recorded\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(boolean.class)
        .addStatement("return $L", names.inEntryClass("isActive()"))
        .build();
  }

  private MethodSpec enable() {
    String letters = names.free("letters");
    CodeBlock call =
        CodeBlock.of(
            names.isOptional() ? "isActive() ? $L.enable($L) : null" : "$L.enable($L)",
            names.inTable(names.table()),
            letters);
    return MethodSpec.methodBuilder("enable")
        .addJavadoc("Keeps some of this table's categories counted, whatever the mask says.\n\n")
        .addJavadoc("@param $L a mask, such as {@code GP} or {@code all}\n", letters)
        .addJavadoc("@return a registration; closing it leaves them to the mask again\n")
        .addJavadoc("@throws java.lang.IllegalArgumentException if the mask is bad\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(names.registrationClass())
        .addParameter(String.class, letters)
        .addStatement("return $L", OptionalTypes.registration(names, call))
        .build();
  }

  private MethodSpec dump() {
    String out = names.free("out");
    return MethodSpec.methodBuilder("dump")
        .addJavadoc("Writes this table's summary.\n\n@param $L where to write it\n", out)
        .addJavadoc("@throws java.io.UncheckedIOException if writing fails\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .addParameter(Appendable.class, out)
        .addCode(
            names.isOptional() ? "if (isActive()) {\n$>$L.dump($L);\n$<}\n" : "$L.dump($L);\n",
            names.inTable(names.table()),
            out)
        .build();
  }
}
