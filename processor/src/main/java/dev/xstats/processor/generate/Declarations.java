package dev.xstats.processor.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import dev.xstats.config.Letters;
import dev.xstats.config.Mask;
import dev.xstats.processor.model.CategoryName;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.RowOptions;
import dev.xstats.processor.model.TableDeclaration;
import dev.xstats.processor.model.TotalLine;
import dev.xstats.weaver.RowKind;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** Generates the code that declares a table to the runtime. */
final class Declarations {
  private static final String WITH_OPTIONS = "withOptions";

  private final TableDeclaration table;
  private final Names names;

  Declarations(TableDeclaration table, Names names) {
    this.table = table;
    this.names = names;
  }

  private boolean hasOptions() {
    return table.rows().stream().anyMatch(row -> !row.options().isPlain());
  }

  /** The value of the table's field. */
  CodeBlock table(CompiledIn compiledIn) {
    CodeBlock made =
        CodeBlock.of(
            "new $T($L, $S, $S, $S)",
            LinkTypes.TABLE,
            LinkTypes.LEVEL,
            table.name(),
            Letters.missingFrom(compiledIn.statsLetters()),
            Letters.missingFrom(compiledIn.traceLetters()));
    return hasOptions() ? CodeBlock.of("$L($L)", WITH_OPTIONS, made) : made;
  }

  /** The value of a row's field. */
  CodeBlock row(Row row) {
    return CodeBlock.of(
        "$L.$L($S, '$L', $S)",
        names.table(),
        factory(row.kind()),
        row.name(),
        row.category(),
        row.annotation().desc().value());
  }

  /** The field for the twin that records a row's failures. */
  FieldSpec failuresField(Row row, Row twin) {
    return FieldSpec.builder(LinkTypes.STAT_ROW, twin.name(), Modifier.STATIC, Modifier.FINAL)
        .addModifiers(names.hidden())
        .addJavadoc("What failed calls of {@code $L} are recorded in.\n", row.name())
        .initializer("$1L.isLinked() ? $1L.failuresOf($2L) : $2L", names.table(), row.name())
        .build();
  }

  /** The statements that name categories, declare totals and keep letters on. */
  CodeBlock summary() {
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
    int alwaysOn = table.lettersOf(Mask.parse(table.alwaysOn().value()));
    if (alwaysOn != Letters.NONE) {
      code.beginControlFlow("if ($L.isLinked())", names.table())
          .addStatement("$L.alwaysOn($S)", names.table(), Letters.missingFrom(~alwaysOn))
          .endControlFlow();
    }
    return code.build();
  }

  /** The method of {@code Table} that declares a row is named after the row's annotation. */
  private static String factory(RowKind kind) {
    return Names.decapitalize(kind.annotationName());
  }

  /**
   * The method that gives the rows' options, for which 2,000 rows leave the initialiser no room.
   */
  Optional<MethodSpec> optionsMethod() {
    return hasOptions() ? Optional.of(withOptions()) : Optional.empty();
  }

  private MethodSpec withOptions() {
    String parameter = names.free("table");
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(WITH_OPTIONS)
            .addJavadoc("Gives the unit, percentiles, sampling and labels of rows, by position.\n")
            .addJavadoc("\n@param $L one with no rows yet\n@return the same table\n", parameter)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
            .returns(LinkTypes.TABLE)
            .addParameter(LinkTypes.TABLE, parameter);
    for (int position = 0; position < table.rows().size(); position++) {
      RowOptions options = table.rows().get(position).options();
      if (!options.isPlain()) {
        method.addStatement(
            "$L.options($L, $S, $L, $L, $S, $S)",
            parameter,
            position,
            options.unit().value(),
            options.percentiles(),
            options.sampleEvery().value(),
            options.labelType().map(type -> type.getSimpleName().toString()).orElse(""),
            String.join(",", options.labels()));
      }
      if (options.hasOutcome() || !options.edges().isEmpty()) {
        method
            .beginControlFlow("if ($L.isLinked())", parameter)
            .addStatement(
                "$L.moreOptions($L, $L, $S)",
                parameter,
                position,
                options.hasOutcome(),
                options.edges().stream().map(String::valueOf).collect(Collectors.joining(",")))
            .endControlFlow();
      }
    }
    return method.addStatement("return $L", parameter).build();
  }

  /** The field for the table's own {@code Target}, which must follow the rows; empty if unused. */
  Optional<FieldSpec> targetField(CompiledIn compiledIn) {
    if (table.rows().stream()
        .filter(compiledIn::isLive)
        .allMatch(row -> row.kind() != RowKind.GAUGE && CellMethods.isField(row))) {
      return Optional.empty();
    }
    return Optional.of(
        FieldSpec.builder(
                LinkTypes.TARGET,
                names.tableTarget(),
                Modifier.PRIVATE,
                Modifier.STATIC,
                Modifier.FINAL)
            .addJavadoc("What gauges, labelled rows and sampled rows record into.\n")
            .initializer("$L.target($L)", names.table(), table.hasInstances())
            .build());
  }
}
