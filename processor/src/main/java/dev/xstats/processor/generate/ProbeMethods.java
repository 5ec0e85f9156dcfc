package dev.xstats.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.xstats.processor.model.Row;
import dev.xstats.weaver.RowKind;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.LongSupplier;

/**
 * Generates the public probes of a row, or their entry points for woven code. Each only calls its
 * method from {@link ProbeBodies} and catches what that throws, so it stays within the 35 bytes of
 * bytecode that HotSpot inlines at a cold call site.
 */
final class ProbeMethods {
  private final Names names;
  private final CompiledIn compiledIn;
  private final ProbeShape shape;
  private final FailureHandling failures;

  ProbeMethods(CompiledIn compiledIn, ProbeShape shape) {
    this.names = shape.names();
    this.compiledIn = compiledIn;
    this.shape = shape;
    this.failures = new FailureHandling(names);
  }

  /** The row's probes; the first, or a timer's first two, are those that a woven member calls. */
  List<MethodSpec> of(Row row) {
    List<MethodSpec.Builder> methods =
        switch (row.kind()) {
          case COUNTER ->
              List.of(
                  callBody(probe(row.recordingMethod(), "Adds one to", row), row, "", ""),
                  record(row, "Adds to", "how much to add; a negative amount is ignored"));
          case INT_VAL -> {
            MethodSpec.Builder plain = record(row, "Records a value in", "the value, of any sign");
            yield row.annotation().hasPeer() ? List.of(plain, recordWithPeer(row)) : List.of(plain);
          }
          case TIME_VAL ->
              List.of(
                  start(row),
                  stop(row),
                  record(
                      row,
                      "Records a duration in",
                      "the duration in nanoseconds; a negative one counts as 0"));
          case GAUGE -> List.of(add(row), set(row));
        };
    return methods.stream().map(MethodSpec.Builder::build).toList();
  }

  private MethodSpec.Builder record(Row row, String action, String parameterDoc) {
    return callBody(recording(row, action, parameterDoc), row, names.parameter(row.kind()), "");
  }

  private MethodSpec.Builder recordWithPeer(Row row) {
    String peer = names.free("peer");
    MethodSpec.Builder method =
        recording(row, "Records a value in", "the value, of any sign")
            .addJavadoc("@param $L the other side of the operation, for the trace\n", peer)
            .addParameter(int.class, peer);
    return callBody(method, row, ProbeShape.join(names.parameter(row.kind()), peer), "");
  }

  private MethodSpec.Builder recording(Row row, String action, String parameterDoc) {
    String parameter = names.parameter(row.kind());
    return probe(row.recordingMethod(), action, row)
        .addJavadoc("@param $L $L\n", parameter, parameterDoc)
        .addParameter(long.class, parameter);
  }

  /**
   * Ends a probe with the call of its body.
   *
   * @param token the parameter that is 0 if the call only follows up a lost event; else empty
   */
  private MethodSpec.Builder callBody(
      MethodSpec.Builder method, Row row, String arguments, String token) {
    shape.end(method);
    if (!compiledIn.isLive(row)) {
      return method;
    }
    CodeBlock call = shape.call(ProbeBodies.nameFor(method.build().name()), row, arguments);
    return method.addCode(failures.guarded(shape.role(), token, call));
  }

  private MethodSpec.Builder start(Row row) {
    MethodSpec.Builder method =
        shape
            .end(probe(row.startMethod(), "Starts timing", row))
            .addJavadoc(
                "@return the token for {@link #$L}, which any thread may call\n", row.stopMethod())
            .returns(long.class);
    if (!compiledIn.isLive(row)) {
      return method.addStatement("return 0");
    }
    CodeBlock start =
        CodeBlock.of(
            "return $L.$L($L)",
            names.inTable(names.table()),
            compiledIn.samples(row) ? "startSampled" : "start",
            names.inTable(row.name()));
    return method.addCode(failures.guarded(shape.role(), "", start)).addStatement("return 0");
  }

  private MethodSpec.Builder stop(Row row) {
    String start = names.free("start");
    MethodSpec.Builder method =
        probe(row.stopMethod(), "Stops timing", row)
            .addJavadoc(
                "@param $L the token from $L\n",
                start,
                shape.role() == MethodRole.ENTRY_POINT
                    ? "its start"
                    : "{@link #" + row.startMethod() + "}")
            .addParameter(long.class, start);
    return callBody(method, row, start, start);
  }

  private MethodSpec.Builder add(Row row) {
    String delta = names.parameter(row.kind());
    return callBody(recording(row, "Adds to", "how much to add, of any sign"), row, delta, delta);
  }

  private MethodSpec.Builder set(Row row) {
    String value = names.free("value");
    MethodSpec.Builder method =
        probe(row.setMethod(), "Sets", row)
            .addJavadoc("@param $L the new level\n", value)
            .addParameter(long.class, value);
    return callBody(method, row, value, "");
  }

  /** The entry point by which a woven method adds its call to a gauge, and learns if it has. */
  MethodSpec enter(Row gauge) {
    CodeBlock add = shape.call(ProbeBodies.nameFor(gauge.recordingMethod()), gauge, "1");
    return shape
        .end(probe("enter" + gauge.stem(), "Adds a call in flight to", gauge))
        .addJavadoc("@return what the call's end must subtract: 1, or 0 if it was not added\n")
        .returns(long.class)
        .addCode(failures.guarded(shape.role(), "", add, CodeBlock.of("return 1")))
        .addStatement("return 0")
        .build();
  }

  /** The entry point by which a woven method has its timer stopped when its result completes. */
  MethodSpec stopOnCompletion(Row row) {
    String start = names.free("start");
    String stage = names.free("stage");
    String failure = names.free("failure");
    String arguments = ProbeShape.join(shape.label(row), start, shape.position());
    MethodSpec.Builder method =
        probe("whenDone" + row.stem(), "Once a stage completes, stops timing", row)
            .addJavadoc(
                "@param $L the timer's token\n@param $L what the method returns\n", start, stage)
            .addParameter(long.class, start)
            .addParameter(
                ParameterizedTypeName.get(
                    ClassName.get(CompletionStage.class), WildcardTypeName.subtypeOf(Object.class)),
                stage);
    return shape
        .end(method)
        .beginControlFlow("if ($L == null)", stage)
        .addStatement("$L($L)", row.stopMethod(), arguments)
        .nextControlFlow("else if ($L != 0)", start)
        .beginControlFlow("try")
        .addCode(
            "$T $L = $L.handle(($L, $L) -> {\n$>",
            Object.class,
            names.free("unused"),
            stage,
            names.free("result"),
            failure)
        .beginControlFlow("if ($L == null)", failure)
        .addStatement("$L($L)", row.stopMethod(), arguments)
        .nextControlFlow("else")
        .addStatement("$L($L)", row.failures().orElse(row).stopMethod(), arguments)
        .endControlFlow()
        .addStatement("return null")
        .addCode("$<});\n")
        .nextControlFlow("catch ($T $L)", Throwable.class, names.free("thrown"))
        .addStatement("$L($L)", FailureHandling.LOST, names.free("thrown"))
        .endControlFlow()
        .endControlFlow()
        .build();
  }

  /** The method that gives a gauge a callback. It is no probe, so it has no entry point. */
  Optional<MethodSpec> observe(Row row) {
    if (row.kind() != RowKind.GAUGE) {
      return Optional.empty();
    }
    String level = names.free("level");
    String javadoc = "Makes each reading of {@link #" + row.name() + "} ask a callback instead.";
    MethodSpec.Builder method =
        shape
            .begin(row.observeMethod(), row, javadoc)
            .addJavadoc("@param $L gives the level, on the thread that reads\n", level)
            .addJavadoc("@return a registration; closing it removes the callback\n")
            .addParameter(LongSupplier.class, level)
            .returns(names.registrationClass());
    CodeBlock none = CodeBlock.of(names.isOptional() ? "null" : "() -> {}");
    CodeBlock registration =
        !compiledIn.counts(row)
            ? none
            : CodeBlock.of(
                "isActive() ? $L.observe($L) : $L",
                shape.target(),
                ProbeShape.join(names.inTable(row.name()), names.labelOf(row), level),
                none);
    method.addStatement("return $L", OptionalTypes.registration(names, registration));
    return Optional.of(method.build());
  }

  private MethodSpec.Builder probe(String name, String action, Row row) {
    String javadoc =
        shape.role() == MethodRole.ENTRY_POINT
            ? action + " {@code " + row.name() + "}."
            : action + " {@link #" + row.name() + "}" + whenOff(row);
    return shape.begin(name, row, javadoc);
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
