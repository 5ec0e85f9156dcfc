package dev.xstats.processor.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.xstats.config.Letters;
import dev.xstats.processor.model.CategoryName;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.RowKind;
import dev.xstats.processor.model.RowOptions;
import dev.xstats.processor.model.TableDeclaration;
import dev.xstats.processor.model.TotalLine;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Generates the code that declares a table to the runtime. What needs more than the first link
 * level is in methods of its own, since 2,000 rows leave the static initialiser little room.
 */
final class Declarations {
  private static final String WITH_OPTIONS = "withOptions";
  private static final String GAUGE = "gauge";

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
        "$L($S, '$L', $S)",
        row.kind() == RowKind.GAUGE ? GAUGE : names.table() + "." + factory(row.kind()),
        row.name(),
        row.category(),
        row.annotation().desc().value());
  }

  /** The names of letters, and the totals. */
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
      CodeBlock call =
          CodeBlock.of(
              "$L.$LTotal('$L', $S$L)",
              names.table(),
              factory(total.kind()),
              total.category().value(),
              total.label().value(),
              rate);
      if (total.kind() == RowKind.GAUGE) {
        code.add(names.ifLinked(call));
      } else {
        code.addStatement(call);
      }
    }
    return code.build();
  }

  private static String factory(RowKind kind) {
    return switch (kind) {
      case COUNTER -> "counter";
      case INT_VAL -> "intVal";
      case TIME_VAL -> "timeVal";
      case GAUGE -> "gauge";
    };
  }

  /** The methods that the code above calls. */
  List<MethodSpec> helpers() {
    List<MethodSpec> helpers = new ArrayList<>();
    if (hasOptions()) {
      helpers.add(withOptions());
    }
    if (table.rows().stream().anyMatch(row -> row.kind() == RowKind.GAUGE)) {
      helpers.add(gauge());
    }
    return helpers;
  }

  private MethodSpec withOptions() {
    String parameter = names.free("table");
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(WITH_OPTIONS)
            .addJavadoc("Gives the unit, percentiles, sampling and labels of rows, by position.\n")
            .addJavadoc("\n@param $L one with no rows yet\n@return the same table\n", parameter)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
            .returns(LinkTypes.TABLE)
            .addParameter(LinkTypes.TABLE, parameter)
            // A jump over the largest table's options would need javac's wide form throughout.
            .beginControlFlow("if (!$L.isLinked())", parameter)
            .addStatement("return $L", parameter)
            .endControlFlow();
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
    }
    return method.addStatement("return $L", parameter).build();
  }

  private MethodSpec gauge() {
    String name = names.free("name");
    String category = names.free("category");
    String description = names.free("description");
    return MethodSpec.methodBuilder(GAUGE)
        .addJavadoc("Declares a gauge or, to a runtime that has none, a row that stays off.\n\n")
        .addJavadoc("@param $L its name\n@param $L its letter\n", name, category)
        .addJavadoc("@param $L what it is\n@return the row\n", description)
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(LinkTypes.STAT_ROW)
        .addParameter(String.class, name)
        .addParameter(char.class, category)
        .addParameter(String.class, description)
        .addStatement(
            "return $1L ? $2L.gauge($3L) : $2L.intVal($3L)",
            names.linked(),
            names.table(),
            String.join(", ", name, category, description))
        .build();
  }
}
