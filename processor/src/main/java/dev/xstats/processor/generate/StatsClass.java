package dev.xstats.processor.generate;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.xstats.processor.model.CompileMasks;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.TableContext;
import dev.xstats.processor.model.TableDeclaration;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Generates the class of a table that passed its checks. */
public final class StatsClass {
  private final TableDeclaration table;
  private final Names names;
  private final CompiledIn compiledIn;
  private final Declarations declarations;

  private StatsClass(TableDeclaration table, CompileMasks masks) {
    this.table = table;
    this.names = new Names(table);
    this.compiledIn = CompiledIn.of(table, masks);
    this.declarations = new Declarations(table, names);
  }

  /** The text of the class's source file. */
  public static String source(TableDeclaration table, TableContext context, CompileMasks masks) {
    StatsClass generator = new StatsClass(table, masks);
    return SourceText.of(generator.generate(), generator.falseAlarms(), table, context);
  }

  /** The warnings that users could do nothing about. */
  private List<String> falseAlarms() {
    return table.rows().stream().anyMatch(row -> row.options().isLabelled())
        ? List.of("NullAway", "unused", "deprecation", "removal")
        : List.of("NullAway", "unused");
  }

  private TypeSpec.Builder generate() {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(table.className().value())
            .addJavadoc(
                "Records and reads the statistics that {@code $L} declares.\n", table.name())
            .addAnnotation(
                AnnotationSpec.builder(LinkTypes.WEAVABLE)
                    .addMember("value", "$S", table.name())
                    .build())
            .addField(tableField())
            .addField(parameterTypesField())
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addJavadoc("Has no instances.\n")
                    .addModifiers(Modifier.PRIVATE)
                    .build());
    EntryClass entryClass = new EntryClass(table, names, compiledIn);
    declarations.linkedField(compiledIn).ifPresent(type::addField);
    entryClass.unstoppedField().ifPresent(type::addField);
    TraceMembers trace = new TraceMembers(names, compiledIn);
    trace.gateField().ifPresent(type::addField);
    ProbeMethods probes =
        new ProbeMethods(compiledIn, new ProbeShape(names, MethodRole.PROBE, false));
    for (Row row : table.rows()) {
      type.addField(rowField(row)).addMethods(probes.of(row));
      probes.observe(row).ifPresent(type::addMethod);
    }
    declarations.targetField(compiledIn).ifPresent(type::addField);
    type.addMethod(trace.method(MethodRole.PROBE)).addMethod(enable()).addMethod(dump());
    if (table.hasInstances()) {
      InstanceClass instances = new InstanceClass(table, names, compiledIn);
      type.addMethods(instances.openers()).addType(instances.generate());
    }
    type.addMethods(new ProbeBodies(names, compiledIn, false).of(table.rows()));
    trace.body().ifPresent(type::addMethod);
    type.addMethod(new FailureHandling(names).lost());
    declarations.optionsMethod().ifPresent(type::addMethod);
    return type.addStaticBlock(registration(entryClass))
        .addType(entryClass.generate())
        .addTypes(new CellClass(table, names, compiledIn).generate());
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

  private FieldSpec rowField(Row row) {
    FieldSpec.Builder field =
        FieldSpec.builder(
                LinkTypes.STAT_ROW, row.name(), Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
            .addJavadoc("$L\n", rowJavadoc(row))
            .initializer(declarations.row(row));
    if (row.isDeprecated()) {
      field.addAnnotation(Deprecated.class);
    }
    return field.build();
  }

  private String rowJavadoc(Row row) {
    String own = JavadocText.of(row.doc(), names.rowNames());
    String summary = "The row {@code " + row.name() + "}, in category " + row.category() + ".";
    if (own.isEmpty()) {
      return summary;
    }
    return own.startsWith("@") ? summary + "\n\n" + own : own;
  }

  private CodeBlock registration(EntryClass entryClass) {
    return declarations.summary().toBuilder()
        .add(entryClass.registration())
        .addStatement("$L.register()", names.table())
        .build();
  }

  private MethodSpec enable() {
    String letters = names.free("letters");
    return MethodSpec.methodBuilder("enable")
        .addJavadoc("Keeps some of this table's categories counted, whatever the mask says.\n\n")
        .addJavadoc("@param $L a mask, such as {@code GP} or {@code all}\n", letters)
        .addJavadoc("@return a registration; closing it leaves them to the mask again\n")
        .addJavadoc("@throws java.lang.IllegalArgumentException if the mask is bad\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(LinkTypes.REGISTRATION)
        .addParameter(String.class, letters)
        .addStatement("return $L.enable($L)", names.table(), letters)
        .build();
  }

  private MethodSpec dump() {
    String out = names.free("out");
    return MethodSpec.methodBuilder("dump")
        .addJavadoc("Writes this table's summary.\n\n@param $L where to write it\n", out)
        .addJavadoc("@throws java.io.UncheckedIOException if writing fails\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .addParameter(Appendable.class, out)
        .addStatement("$L.dump($L)", names.table(), out)
        .build();
  }
}
