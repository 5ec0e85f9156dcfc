package dev.xstats.processor.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.xstats.processor.model.Row;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Generates the public methods of a row. Each stays within 35 bytes of bytecode, the most that
 * HotSpot inlines at a cold call site, and touches the cell class only behind its check.
 */
final class ProbeMethods {
  private final Names names;
  private final CompiledIn compiledIn;

  ProbeMethods(Names names, CompiledIn compiledIn) {
    this.names = names;
    this.compiledIn = compiledIn;
  }

  List<MethodSpec> of(Row row) {
    return switch (row.kind()) {
      case COUNTER -> List.of(countOne(row), countAmount(row));
      case INT_VAL ->
          row.annotation().hasPeer()
              ? List.of(recordValue(row), recordValueWithPeer(row))
              : List.of(recordValue(row));
      case TIME_VAL -> List.of(start(row), stop(row), recordNanos(row));
    };
  }

  private MethodSpec countOne(Row row) {
    return probe(row.kind().recordingMethod(row), "Adds one to", row)
        .addCode(count(row, ""))
        .addCode(trace(row, "1"))
        .build();
  }

  private MethodSpec countAmount(Row row) {
    return recording(row, "Adds to", "how much to add; a negative amount is ignored")
        .addCode(trace(row, names.parameter(row.kind())))
        .build();
  }

  private MethodSpec recordValue(Row row) {
    return recording(row, "Records a value in", "the value, of either sign")
        .addCode(trace(row, names.parameter(row.kind())))
        .build();
  }

  private MethodSpec recordValueWithPeer(Row row) {
    String peer = names.free("peer");
    return recording(row, "Records a value in", "the value, of either sign")
        .addJavadoc("@param $L the other side of the operation, for the trace\n", peer)
        .addParameter(int.class, peer)
        .addCode(trace(row, names.parameter(row.kind()) + ", " + peer))
        .build();
  }

  private MethodSpec recordNanos(Row row) {
    return recording(
            row, "Records a duration in", "the duration in nanoseconds; a negative one counts as 0")
        .addCode(trace(row, names.parameter(row.kind())))
        .build();
  }

  private MethodSpec.Builder recording(Row row, String action, String parameterDoc) {
    String parameter = names.parameter(row.kind());
    return probe(row.kind().recordingMethod(row), action, row)
        .addJavadoc("\n@param $L $L\n", parameter, parameterDoc)
        .addParameter(long.class, parameter)
        .addCode(count(row, parameter));
  }

  private CodeBlock count(Row row, String argument) {
    CodeBlock.Builder code = CodeBlock.builder();
    if (compiledIn.counts(row)) {
      code.beginControlFlow("if ($L.counts($L))", names.table(), row.name())
          .addStatement("$T.$L($L)", names.cellClass(), row.kind().recordingMethod(row), argument)
          .endControlFlow();
    }
    return code.build();
  }

  private CodeBlock trace(Row row, String arguments) {
    if (!compiledIn.traces(row)) {
      return CodeBlock.of("");
    }
    String hook =
        switch (row.kind()) {
          case COUNTER -> "traceCount";
          case INT_VAL -> "traceValue";
          case TIME_VAL -> "traceTime";
        };
    return CodeBlock.builder()
        .addStatement("$L.$L($L, $L)", names.table(), hook, row.name(), arguments)
        .build();
  }

  private MethodSpec start(Row row) {
    MethodSpec.Builder method =
        probe(row.startMethod(), "Starts timing", row)
            .addJavadoc(
                "\n@return the token for {@link #$L(long)}, which any thread may call\n",
                row.stopMethod())
            .returns(long.class);
    if (isLive(row)) {
      method.addStatement("return $L.start($L)", names.table(), row.name());
    } else {
      method.addStatement("return 0");
    }
    return method.build();
  }

  private MethodSpec stop(Row row) {
    String start = names.free("start");
    MethodSpec.Builder method =
        probe(row.stopMethod(), "Stops timing", row)
            .addJavadoc("\n@param $L the token from {@link #$L()}\n", start, row.startMethod())
            .addParameter(long.class, start);
    if (isLive(row)) {
      method
          .beginControlFlow("if ($L.isTiming($L, $L))", names.table(), row.name(), start)
          .addStatement(
              "$L($L.nanosSince($L))", row.kind().recordingMethod(row), names.table(), start)
          .endControlFlow();
    }
    return method.build();
  }

  private MethodSpec.Builder probe(String name, String action, Row row) {
    String whenOff =
        isLive(row)
            ? "Does nothing while category " + row.category() + " is off."
            : "Compiled out: does nothing.";
    boolean alwaysOn = isLive(row) && row.category() == 'U';
    return MethodSpec.methodBuilder(name)
        .addJavadoc(
            "$L {@link #$L}$L\n",
            action,
            row.name(),
            alwaysOn ? ", whatever the run-time mask says." : ". " + whenOff)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC);
  }

  private boolean isLive(Row row) {
    return compiledIn.counts(row) || compiledIn.traces(row);
  }
}
