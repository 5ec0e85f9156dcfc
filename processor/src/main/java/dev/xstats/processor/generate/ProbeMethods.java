package dev.xstats.processor.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.xstats.processor.model.Row;
import dev.xstats.processor.model.RowKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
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
  private final ProbeShape shape;

  ProbeMethods(CompiledIn compiledIn, ProbeShape shape) {
    this.caller = shape.caller();
    this.names = shape.names();
    this.compiledIn = compiledIn;
    this.shape = shape;
  }

  /** The row's probes; the first, or a timer's first two, are those that a woven member calls. */
  List<MethodSpec> of(Row row) {
    List<MethodSpec.Builder> methods =
        switch (row.kind()) {
          case COUNTER -> List.of(countOne(row), countAmount(row));
          case INT_VAL ->
              row.annotation().hasPeer()
                  ? List.of(recordValue(row), recordValueWithPeer(row))
                  : List.of(recordValue(row));
          case TIME_VAL -> List.of(start(row), stop(row), recordNanos(row));
          case GAUGE -> List.of(add(row), set(row));
        };
    return methods.stream().map(MethodSpec.Builder::build).toList();
  }

  /** The row's methods that are not probes, and so have no twin and are no twin. */
  List<MethodSpec> others(Row row) {
    List<MethodSpec> methods = new ArrayList<>();
    if (compiledIn.samples(row)) {
      methods.add(finish(row));
    }
    if (row.kind() == RowKind.GAUGE && caller == Caller.SOURCE) {
      methods.add(observe(row));
    }
    return methods;
  }

  private MethodSpec.Builder countOne(Row row) {
    return shape
        .end(probe(row.kind().recordingMethod(row), "Adds one to", row))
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
    shape.end(method).addCode(count(row, value));
    if (caller == Caller.WOVEN && compiledIn.traces(row) && !tracesThroughTarget(row)) {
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
    shape.end(method);
    // A woven timer whose stop overflows the stack is counted later, so it must not have been yet.
    return caller == Caller.WOVEN && row.isOnMember()
        ? method.addCode(trace(row, parameter)).addCode(count(row, parameter))
        : method.addCode(count(row, parameter)).addCode(trace(row, parameter));
  }

  private CodeBlock count(Row row, String argument) {
    CodeBlock.Builder code = CodeBlock.builder();
    if (compiledIn.counts(row)) {
      code.beginControlFlow("if ($L.counts($L))", names.table(), row.name())
          .addStatement(
              "$T.$L($L)",
              names.cellClass(),
              row.kind().recordingMethod(row),
              shape.toCell(row, argument))
          .endControlFlow();
    }
    return code.build();
  }

  private boolean tracesThroughTarget(Row row) {
    return shape.onInstance() || row.options().isLabelled();
  }

  private CodeBlock trace(Row row, String arguments) {
    if (!compiledIn.traces(row)) {
      return CodeBlock.of("");
    }
    if (tracesThroughTarget(row)) {
      return CodeBlock.builder()
          .addStatement(
              "$L$L($L)", shape.receiver(), TargetMembers.TRACER, shape.toTarget(row, arguments))
          .build();
    }
    String hook =
        switch (row.kind()) {
          case COUNTER -> "traceCount";
          case INT_VAL, GAUGE -> "traceValue";
          case TIME_VAL -> "traceTime";
        };
    CodeBlock call =
        CodeBlock.of(
            "$L.$L($L, $L$L)", names.table(), hook, row.name(), arguments, caller.position(names));
    return caller == Caller.SOURCE
        ? CodeBlock.builder().addStatement(call).build()
        : names.ifLinked(call);
  }

  private MethodSpec.Builder start(Row row) {
    MethodSpec.Builder method =
        shape
            .end(probe(row.startMethod(), "Starts timing", row))
            .addJavadoc(
                "\n@return the token for {@link #$L}, which any thread may call\n",
                row.stopMethod())
            .returns(long.class);
    if (compiledIn.samples(row)) {
      return method.addStatement(
          "return $L ? $L.startSampled($L) : 0", names.linked(), names.table(), row.name());
    }
    return compiledIn.isLive(row)
        ? method.addStatement("return $L.start($L)", names.table(), row.name())
        : method.addStatement("return 0");
  }

  private MethodSpec.Builder stop(Row row) {
    String start = names.free("start");
    MethodSpec.Builder method = withToken(probe(row.stopMethod(), "Stops timing", row), row);
    if (compiledIn.isLive(row)) {
      method
          .beginControlFlow("if ($L.isTiming($L, $L))", names.table(), row.name(), start)
          .addStatement(
              compiledIn.samples(row)
                  ? CodeBlock.of("$L($L)", finishMethod(row), shape.forward(row, start))
                  : recordSince(row, start))
          .endControlFlow();
    }
    return method;
  }

  private MethodSpec.Builder withToken(MethodSpec.Builder method, Row row) {
    String start = names.free("start");
    return shape.end(
        method
            .addJavadoc("\n@param $L the token from {@link #$L}\n", start, row.startMethod())
            .addParameter(long.class, start));
  }

  private CodeBlock recordSince(Row row, String start) {
    String nanos = names.table() + ".nanosSince(" + start + ")";
    return CodeBlock.of("$L($L)", row.kind().recordingMethod(row), shape.forward(row, nanos));
  }

  private static String finishMethod(Row row) {
    return "finish" + row.stem();
  }

  private MethodSpec finish(Row row) {
    String start = names.free("start");
    String nanos = names.parameter(row.kind());
    String javadoc = "Records a call of a sampled timer, or only counts it.";
    return withToken(shape.begin(finishMethod(row), Modifier.PRIVATE, row, javadoc), row)
        .beginControlFlow("if ($L.isTimed($L))", names.table(), start)
        .addStatement("long $L = $L.nanosSince($L)", nanos, names.table(), start)
        .beginControlFlow(
            "if ($1L.isDrawn($2L) && $1L.counts($3L))", names.table(), start, row.name())
        .addStatement(
            "$T.$L($L)", names.cellClass(), CellMethods.drawMethod(row), shape.toCell(row, nanos))
        .endControlFlow()
        .addStatement("$L($L)", row.kind().recordingMethod(row), shape.forward(row, nanos))
        .nextControlFlow("else if ($L.counts($L))", names.table(), row.name())
        .addStatement(
            "$T.$L($L)", names.cellClass(), CellMethods.skipMethod(row), shape.toCell(row, ""))
        .endControlFlow()
        .build();
  }

  private MethodSpec.Builder add(Row row) {
    MethodSpec.Builder method = recording(row, "Adds to", "how much to add, of either sign");
    return changeGauge(method, row, "add", names.parameter(row.kind()));
  }

  private MethodSpec.Builder set(Row row) {
    String value = names.free("value");
    MethodSpec.Builder method =
        probe(row.setMethod(), "Sets", row)
            .addJavadoc("\n@param $L the new level\n", value)
            .addParameter(long.class, value);
    return changeGauge(method, row, "set", value);
  }

  private MethodSpec.Builder changeGauge(
      MethodSpec.Builder method, Row row, String hook, String parameter) {
    shape.end(method);
    CodeBlock call =
        CodeBlock.of("$L.$L($L)", shape.target(), hook, shape.toTarget(row, parameter));
    return compiledIn.counts(row) ? method.addCode(names.ifLinked(call)) : method;
  }

  private MethodSpec observe(Row row) {
    String level = names.free("level");
    String javadoc = "Makes each reading of {@link #" + row.name() + "} ask a callback instead.";
    MethodSpec.Builder method =
        shape
            .begin(row.observeMethod(), Modifier.PUBLIC, row, javadoc)
            .addJavadoc("\n@param $L gives the level, on the thread that reads\n", level)
            .addJavadoc("@return what removes the callback\n")
            .addParameter(LongSupplier.class, level)
            .returns(LinkTypes.REGISTRATION);
    if (!compiledIn.counts(row)) {
      return method.addStatement("return () -> {}").build();
    }
    return method
        .addStatement(
            "return $L ? $L.observe($L, $L, $L) : () -> {}",
            names.linked(),
            shape.target(),
            row.name(),
            names.labelOf(row),
            level)
        .build();
  }

  private MethodSpec.Builder probe(String name, String action, Row row) {
    String javadoc =
        caller == Caller.WOVEN
            ? action + " {@code " + row.name() + "}."
            : action + " {@link #" + row.name() + "}" + whenOff(row);
    return shape.begin(name, Modifier.PUBLIC, row, javadoc);
  }

  private String whenOff(Row row) {
    if (!compiledIn.isLive(row)) {
      return ". Compiled out: does nothing.";
    }
    return row.category() == 'U' || row.kind() == RowKind.GAUGE
        ? ", whatever the run-time mask says."
        : ". Does nothing while category " + row.category() + " is off.";
  }
}
