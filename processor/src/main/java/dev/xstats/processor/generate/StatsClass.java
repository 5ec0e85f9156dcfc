package dev.xstats.processor.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.xstats.processor.model.CategoryName;
import dev.xstats.processor.model.CompileMasks;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.RowKind;
import dev.xstats.processor.model.Surroundings;
import dev.xstats.processor.model.TableDeclaration;
import dev.xstats.processor.model.TotalLine;
import javax.lang.model.element.Modifier;

/** Generates the class of a table that passed its checks. */
public final class StatsClass {
  private final TableDeclaration table;
  private final Names names;
  private final CompiledIn compiledIn;

  private StatsClass(TableDeclaration table, CompileMasks masks) {
    this.table = table;
    this.names = new Names(table);
    this.compiledIn = CompiledIn.of(table, masks);
  }

  /** The text of the class's source file. */
  public static String source(
      TableDeclaration table, Surroundings surroundings, CompileMasks masks) {
    return SourceText.of(new StatsClass(table, masks).generate(), table, surroundings);
  }

  private TypeSpec.Builder generate() {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(table.className().value())
            .addJavadoc(
                "Records and reads the statistics that {@code $L} declares.\n", table.name())
            .addAnnotation(LinkTypes.WEAVABLE)
            .addField(tableField())
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addJavadoc("Has no instances.\n")
                    .addModifiers(Modifier.PRIVATE)
                    .build());
    LinkClass link = new LinkClass(table, names, compiledIn);
    type.addFields(link.outerFields());
    TraceMembers trace = new TraceMembers(names, compiledIn);
    trace.gateField().ifPresent(type::addField);
    ProbeMethods probes = new ProbeMethods(names, compiledIn, Caller.SOURCE);
    for (Row row : table.rows()) {
      type.addField(rowField(row)).addMethods(probes.of(row));
    }
    type.addMethod(trace.method(Caller.SOURCE)).addMethod(dump());
    type.addStaticBlock(registration(link)).addType(link.generate());
    new CellClass(table.rows(), names, compiledIn).generate().ifPresent(type::addType);
    return type;
  }

  private FieldSpec tableField() {
    return FieldSpec.builder(
            LinkTypes.TABLE, names.table(), Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .addJavadoc(
            "The link to the runtime: its level, the table's name and the letters compiled out.\n")
        .initializer(
            "new $T($L, $S, $S, $S)",
            LinkTypes.TABLE,
            LinkTypes.LEVEL,
            table.name(),
            CompiledIn.lettersLeftOut(compiledIn.statsLetters()),
            CompiledIn.lettersLeftOut(compiledIn.traceLetters()))
        .build();
  }

  private FieldSpec rowField(Row row) {
    FieldSpec.Builder field =
        FieldSpec.builder(
                LinkTypes.STAT_ROW, row.name(), Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
            .addJavadoc("$L\n", rowJavadoc(row))
            .initializer(
                "$L.$L($S, '$L', $S)",
                names.table(),
                factory(row.kind()),
                row.name(),
                row.category(),
                row.annotation().desc().value());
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

  private CodeBlock registration(LinkClass link) {
    CodeBlock.Builder code = CodeBlock.builder();
    for (CategoryName category : table.categories()) {
      code.addStatement(
          "$L.category('$L', $S)",
          names.table(),
          category.letter().value(),
          category.name().value());
    }
    for (TotalLine total : table.totals()) {
      CodeBlock rate =
          total.kind() == RowKind.INT_VAL
              ? CodeBlock.of(", $S", total.rate().value())
              : CodeBlock.of("");
      code.addStatement(
          "$L.$LTotal('$L', $S$L)",
          names.table(),
          factory(total.kind()),
          total.category().value(),
          total.label().value(),
          rate);
    }
    return code.add(link.registration()).addStatement("$L.register()", names.table()).build();
  }

  private static String factory(RowKind kind) {
    return switch (kind) {
      case COUNTER -> "counter";
      case INT_VAL -> "intVal";
      case TIME_VAL -> "timeVal";
    };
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
