package dev.xstats.processor.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.xstats.processor.model.Row;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Generates the public methods of a row, or their twins. Each stays within 35 bytes of bytecode,
 * the most that HotSpot inlines at a cold call site, and touches the cell class only behind its
 * check.
 */
final class ProbeMethods {
  private final Names names;
  private final CompiledIn compiledIn;
  private final Caller caller;

  ProbeMethods(Names names, CompiledIn compiledIn, Caller caller) {
    this.caller = caller;
    this.names = names;
    this.compiledIn = compiledIn;
  }

  /** The row's methods; the first, or a timer's first two, are those that a woven member calls. */
  List<MethodSpec> of(Row row) {
    List<MethodSpec.Builder> methods =
        switch (row.kind()) {
          case COUNTER -> List.of(countOne(row), countAmount(row));
          case INT_VAL ->
              row.annotation().hasPeer()
                  ? List.of(recordValue(row), recordValueWithPeer(row))
                  : List.of(recordValue(row));
          case TIME_VAL -> List.of(start(row), stop(row), recordNanos(row));
        };
    return methods.stream().map(MethodSpec.Builder::build).toList();
  }

  private MethodSpec.Builder countOne(Row row) {
    return caller
        .endParameters(probe(row.kind().recordingMethod(row), "Adds one to", row), names)
        .addCode(count(row, ""))
        .addCode(trace(row, "1"));
  }

  private MethodSpec.Builder countAmount(Row row) {
    return countAndTrace(
        recording(row, "Adds to", "how much to add; a negative amount is ignored"), row);
  }

  private MethodSpec.Builder recordValue(Row row) {
    return countAndTrace(recording(row, "Records a value in", "the value, of either sign"), row);
  }

  private MethodSpec.Builder recordValueWithPeer(Row row) {
    String value = names.parameter(row.kind());
    String peer = names.free("peer");
    MethodSpec.Builder method =
        recording(row, "Records a value in", "the value, of either sign")
            .addJavadoc("@param $L the other side of the operation, for the trace\n", peer)
            .addParameter(int.class, peer);
    caller.endParameters(method, names).addCode(count(row, value));
    if (caller == Caller.WOVEN && compiledIn.traces(row)) {
      return method.addStatement(
          "$L($L, $L, $L$L)",
          LinkClass.PEER_TRACER,
          row.name(),
          value,
          peer,
          caller.position(names));
    }
    return method.addCode(trace(row, value + ", " + peer));
  }

  private MethodSpec.Builder recordNanos(Row row) {
    return countAndTrace(
        recording(
            row,
            "Records a duration in",
            "the duration in nanoseconds; a negative one counts as 0"),
        row);
  }

  private MethodSpec.Builder recording(Row row, String action, String parameterDoc) {
    String parameter = names.parameter(row.kind());
    return probe(row.kind().recordingMethod(row), action, row)
        .addJavadoc("\n@param $L $L\n", parameter, parameterDoc)
        .addParameter(long.class, parameter);
  }

  private MethodSpec.Builder countAndTrace(MethodSpec.Builder method, Row row) {
    String parameter = names.parameter(row.kind());
    caller.endParameters(method, names);
    // A woven timer whose stop overflows the stack is counted later, so it must not have been yet.
    return caller == Caller.WOVEN && row.isOnMember()
        ? method.addCode(trace(row, parameter)).addCode(count(row, parameter))
        : method.addCode(count(row, parameter)).addCode(trace(row, parameter));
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
    CodeBlock call =
        CodeBlock.of(
            "$L.$L($L, $L$L)", names.table(), hook, row.name(), arguments, caller.position(names));
    CodeBlock.Builder code = CodeBlock.builder();
    return caller == Caller.SOURCE
        ? code.addStatement(call).build()
        : code.beginControlFlow("if ($L)", names.linked())
            .addStatement(call)
            .endControlFlow()
            .build();
  }

  private MethodSpec.Builder start(Row row) {
    MethodSpec.Builder method =
        caller
            .endParameters(probe(row.startMethod(), "Starts timing", row), names)
            .addJavadoc(
                "\n@return the token for {@link #$L}, which any thread may call\n",
                row.stopMethod())
            .returns(long.class);
    return compiledIn.isLive(row)
        ? method.addStatement("return $L.start($L)", names.table(), row.name())
        : method.addStatement("return 0");
  }

  private MethodSpec.Builder stop(Row row) {
    String start = names.free("start");
    MethodSpec.Builder method =
        probe(row.stopMethod(), "Stops timing", row)
            .addJavadoc("\n@param $L the token from {@link #$L}\n", start, row.startMethod())
            .addParameter(long.class, start);
    caller.endParameters(method, names);
    if (compiledIn.isLive(row)) {
      method
          .beginControlFlow("if ($L.isTiming($L, $L))", names.table(), row.name(), start)
          .addStatement(
              "$L($L.nanosSince($L)$L)",
              row.kind().recordingMethod(row),
              names.table(),
              start,
              caller.position(names))
          .endControlFlow();
    }
    return method;
  }

  private MethodSpec.Builder probe(String name, String action, Row row) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name).addModifiers(Modifier.PUBLIC, Modifier.STATIC);
    if (caller == Caller.WOVEN) {
      return method.addJavadoc("$L {@code $L}.\n", action, row.name());
    }
    String whenOff =
        compiledIn.isLive(row)
            ? "Does nothing while category " + row.category() + " is off."
            : "Compiled out: does nothing.";
    boolean alwaysOn = compiledIn.isLive(row) && row.category() == 'U';
    return method.addJavadoc(
        "$L {@link #$L}$L\n",
        action,
        row.name(),
        alwaysOn ? ", whatever the run-time mask says." : ". " + whenOff);
  }
}
