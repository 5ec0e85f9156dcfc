package dev.xstats.processor.generate;

import static dev.xstats.processor.generate.ProbeShape.join;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.xstats.processor.model.Row;
import dev.xstats.weaver.RowKind;
import java.util.ArrayList;
import java.util.List;

/**
 * Generates the private methods that do the work of the probes of a table, or of an instance. All
 * but the end of a sampled timer stay within 35 bytes of bytecode, the most that HotSpot inlines at
 * a cold call site. They touch the cell class only once a row is known to be on.
 */
final class ProbeBodies {
  private static final String TIMER_TRACER = "traceTimer";

  private final Names names;
  private final CompiledIn compiledIn;
  private final ProbeShape shape;
  private final String start;

  ProbeBodies(Names names, CompiledIn compiledIn, boolean onInstance) {
    this.names = names;
    this.compiledIn = compiledIn;
    this.shape = new ProbeShape(names, MethodRole.BODY, onInstance);
    this.start = names.free("start");
  }

  /** The name of the method that does a probe's work. */
  static String nameFor(String probe) {
    return "do" + Character.toUpperCase(probe.charAt(0)) + probe.substring(1);
  }

  /** The methods for all the rows that are compiled in. */
  List<MethodSpec> of(List<Row> rows) {
    List<MethodSpec> methods = new ArrayList<>();
    rows.stream().filter(compiledIn::isLive).forEach(row -> methods.addAll(of(row)));
    rows.stream()
        .filter(row -> row.kind() == RowKind.TIME_VAL && compiledIn.traces(row))
        .map(this::tracesThroughTarget)
        .distinct()
        .forEach(throughTarget -> methods.add(timerTracer(throughTarget)));
    return methods;
  }

  private List<MethodSpec> of(Row row) {
    return switch (row.kind()) {
      case COUNTER -> List.of(countOne(row), record(row));
      case INT_VAL -> {
        if (!row.annotation().hasPeer()) {
          yield List.of(record(row));
        }
        yield storesApart(row)
            ? List.of(record(row), recordWithPeer(row), store(row))
            : List.of(record(row), recordWithPeer(row));
      }
      case TIME_VAL ->
          List.of(
              stop(row), compiledIn.samples(row) ? finishSampled(row) : store(row), record(row));
      case GAUGE ->
          List.of(
              changeGauge(row, row.recordingMethod(), "add", names.parameter(row.kind())),
              changeGauge(row, row.setMethod(), "set", names.free("value")));
    };
  }

  private MethodSpec.Builder body(String probe, Row row) {
    return shape.begin(nameFor(probe), row, "Does the work of {@code " + probe + "}.");
  }

  private static MethodSpec.Builder withLong(MethodSpec.Builder method, String name, String doc) {
    return method.addJavadoc("@param $L $L\n", name, doc).addParameter(long.class, name);
  }

  private MethodSpec.Builder withValue(MethodSpec.Builder method, Row row) {
    return withLong(method, names.parameter(row.kind()), "what to record");
  }

  private MethodSpec.Builder withStart(MethodSpec.Builder method) {
    return shape.end(withLong(method, start, "the timer's token"));
  }

  private MethodSpec countOne(Row row) {
    return shape
        .end(body(row.recordingMethod(), row))
        .addCode(count(row, ""))
        .addCode(trace(row, "1"))
        .build();
  }

  private MethodSpec record(Row row) {
    String value = names.parameter(row.kind());
    return shape
        .end(withValue(body(row.recordingMethod(), row), row))
        .addCode(count(row, value))
        .addCode(trace(row, value))
        .build();
  }

  /** Whether a value with a peer is stored by a second method, since one would be too long. */
  private boolean storesApart(Row row) {
    return shape.onInstance() && row.options().isLabelled();
  }

  private MethodSpec recordWithPeer(Row row) {
    String value = names.parameter(row.kind());
    String peer = names.free("peer");
    MethodSpec.Builder method =
        shape.end(
            withValue(body(row.recordingMethod(), row), row)
                .addJavadoc("@param $L the other side of the operation\n", peer)
                .addParameter(int.class, peer));
    if (storesApart(row)) {
      method.addStatement(callStore(row, value));
    } else {
      method.addCode(count(row, value));
    }
    return method.addCode(trace(row, join(value, peer))).build();
  }

  private MethodSpec store(Row row) {
    String javadoc = "Stores an event of {@code " + row.name() + "}, if the row is being counted.";
    return withValue(shape.begin("store" + row.stem(), row, javadoc), row)
        .addCode(count(row, names.parameter(row.kind())))
        .build();
  }

  private CodeBlock callStore(Row row, String value) {
    return CodeBlock.of("store$L($L)", row.stem(), join(shape.label(row), value));
  }

  private CodeBlock count(Row row, String value) {
    CodeBlock.Builder code = CodeBlock.builder();
    if (compiledIn.counts(row)) {
      code.beginControlFlow("if ($L.counts($L))", names.table(), row.name())
          .addStatement(callCell(row.recordingMethod(), row, value))
          .endControlFlow();
    }
    return code.build();
  }

  private CodeBlock callCell(String method, Row row, String value) {
    String arguments = join(shape.onInstance() ? "this" : "", shape.label(row), value);
    return CodeBlock.of("$T.$L($L)", names.cellClass(), method, arguments);
  }

  private boolean tracesThroughTarget(Row row) {
    return shape.onInstance() || row.options().isSplit();
  }

  private CodeBlock trace(Row row, String values) {
    CodeBlock.Builder code = CodeBlock.builder();
    if (!compiledIn.traces(row)) {
      return code.build();
    }
    if (tracesThroughTarget(row)) {
      return code.addStatement(callTarget("trace", row, values)).build();
    }
    String method =
        switch (row.kind()) {
          case COUNTER -> "traceCount";
          case INT_VAL, GAUGE -> "traceValue";
          case TIME_VAL -> "traceTime";
        };
    return code.addStatement(
            "$L.$L($L)", names.table(), method, join(row.name(), values, shape.position()))
        .build();
  }

  private CodeBlock callTarget(String method, Row row, String values) {
    String arguments = join(row.name(), names.labelOf(row), values, shape.position());
    return CodeBlock.of("$L.$L($L)", shape.target(), method, arguments);
  }

  private MethodSpec stop(Row row) {
    return withStart(body(row.stopMethod(), row))
        .beginControlFlow("if ($L.isRunning($L, $L))", names.table(), row.name(), start)
        .addStatement(
            compiledIn.samples(row)
                ? shape.call("finish" + row.stem(), row, start)
                : callStore(row, duration(row)))
        .endControlFlow()
        .build();
  }

  /**
   * An expression for a timer's duration, which traces the timer too. That comes before counting,
   * since woven code has a stop that overflows the stack counted later.
   */
  private String duration(Row row) {
    if (!compiledIn.traces(row)) {
      return names.table() + ".nanosSince(" + start + ")";
    }
    String label = tracesThroughTarget(row) ? names.labelOf(row) : "";
    return TIMER_TRACER + "(" + join(row.name(), label, start, shape.position()) + ")";
  }

  private MethodSpec timerTracer(boolean throughTarget) {
    String row = names.free("row");
    String nanos = names.parameter(RowKind.TIME_VAL);
    MethodSpec.Builder method =
        shape
            .begin(TIMER_TRACER, "Reads the clock for a timer's end, and traces the timer.")
            .addJavadoc("@param $L the timer's row\n", row)
            .addParameter(LinkTypes.STAT_ROW, row);
    if (throughTarget) {
      method
          .addJavadoc("@param $L its label, or null\n", names.by())
          .addParameter(LinkTypes.ANY_ENUM, names.by());
    }
    return withStart(method)
        .addJavadoc("@return the duration in nanoseconds\n")
        .returns(long.class)
        .addStatement("long $L = $L.nanosSince($L)", nanos, names.table(), start)
        .addStatement(
            "$L.traceTimer($L)",
            throughTarget ? shape.target() : names.table(),
            join(row, throughTarget ? names.by() : "", start, nanos, shape.position()))
        .addStatement("return $L", nanos)
        .build();
  }

  private MethodSpec finishSampled(Row row) {
    String nanos = names.parameter(row.kind());
    String javadoc = "Records a call of {@code " + row.name() + "}, or only counts an untimed one.";
    return withStart(shape.begin("finish" + row.stem(), row, javadoc))
        .beginControlFlow("if ($L.isTimed($L))", names.table(), start)
        .addStatement("long $L = $L", nanos, duration(row))
        .beginControlFlow("if ($L.counts($L))", names.table(), row.name())
        .beginControlFlow("if ($L.isDrawn($L))", names.table(), start)
        .addStatement(callCell(CellMethods.drawMethod(row), row, nanos))
        .endControlFlow()
        .addStatement(callCell(row.recordingMethod(), row, nanos))
        .endControlFlow()
        .nextControlFlow("else if ($L.counts($L))", names.table(), row.name())
        .addStatement(callCell(CellMethods.skipMethod(row), row, ""))
        .endControlFlow()
        .build();
  }

  private MethodSpec changeGauge(Row row, String probe, String method, String parameter) {
    return shape
        .end(withLong(body(probe, row), parameter, "what to record"))
        .addStatement(callTarget(method, row, parameter))
        .build();
  }
}
