package dev.xstats.processor.generate;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import dev.xstats.weaver.WovenNames;
import java.lang.invoke.MutableCallSite;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Generates a table's {@code trace} method and the gate in front of it. */
final class TraceMembers {
  private static final String TRACE = "trace";

  private final Names names;
  private final CompiledIn compiledIn;
  private final String gate;
  private final String category;
  private final String format;
  private final String args;

  TraceMembers(Names names, CompiledIn compiledIn) {
    this.names = names;
    this.compiledIn = compiledIn;
    this.gate = names.free("TRACE_GATE");
    this.category = names.free("category");
    this.format = names.free("format");
    this.args = names.free("args");
  }

  /** The gate, or nothing if every letter is compiled out. */
  Optional<FieldSpec> gateField() {
    if (!compiledIn.tracesAnyLetter()) {
      return Optional.empty();
    }
    return Optional.of(
        FieldSpec.builder(
                MutableCallSite.class, gate, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .addJavadoc("Lets the JIT drop {@code trace} while tracing is off.\n")
            .initializer("$L.traceGate()", names.table())
            .build());
  }

  /** The public {@code trace}, or its entry point. */
  MethodSpec method(MethodRole role) {
    MethodSpec.Builder method =
        declare(role, TRACE, "Traces a message if this table's trace mask has its category.");
    if (compiledIn.tracesAnyLetter()) {
      CodeBlock call =
          CodeBlock.of("$L($L)", names.inTable(ProbeBodies.nameFor(TRACE)), arguments(role));
      method.addCode(new FailureHandling(names).guarded(role, "", call));
    }
    return method.build();
  }

  /** The private method that does the work of {@code trace}; empty if it is compiled out. */
  Optional<MethodSpec> body() {
    if (!compiledIn.tracesAnyLetter()) {
      return Optional.empty();
    }
    return Optional.of(
        declare(MethodRole.BODY, ProbeBodies.nameFor(TRACE), "Does the work of {@code trace}.")
            .beginControlFlow("if ($L)", test())
            .addStatement("$L.trace($L)", names.table(), arguments(MethodRole.BODY))
            .endControlFlow()
            .build());
  }

  private MethodSpec.Builder declare(MethodRole role, String name, String javadoc) {
    ProbeShape shape = new ProbeShape(names, role, false);
    return shape.end(
        shape
            .begin(name, javadoc)
            .addJavadoc("@param $L a letter from A to Z\n", category)
            .addJavadoc(
                "@param $L the message, in the syntax of {@code java.util.Formatter}\n", format)
            .addJavadoc("@param $L the values that the format refers to\n", args)
            .addParameter(char.class, category)
            .addParameter(String.class, format)
            .addParameter(Object[].class, args)
            .varargs(role == MethodRole.PROBE));
  }

  private String arguments(MethodRole role) {
    return ProbeShape.join(category, format, args, role.position(names));
  }

  private CodeBlock test() {
    return CodeBlock.of(
        "$L.traces($L, $L)", names.inTable(names.table()), names.inTable(gate), category);
  }

  /** What woven code asks before it evaluates the arguments of {@code trace}. */
  MethodSpec guard() {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(WovenNames.TRACE_GUARD)
            .addJavadoc("Tests this table's trace mask.\n\n")
            .addJavadoc("@param $L a letter from A to Z\n@return whether it is on\n", category)
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(boolean.class)
            .addParameter(char.class, category);
    if (compiledIn.tracesAnyLetter()) {
      CodeBlock answer = CodeBlock.of("return $L", test());
      method.addCode(new FailureHandling(names).guarded(MethodRole.ENTRY_POINT, "", answer));
    }
    return method.addStatement("return false").build();
  }

  /** What woven code starts a message with, if its format is a constant. */
  MethodSpec beginMessage() {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(WovenNames.BEGIN_MESSAGE)
            .addJavadoc("Starts a message whose arguments are added one by one.\n\n")
            .addJavadoc("@param $L a letter from A to Z\n@param $L a constant\n", category, format)
            .addJavadoc("@return the message so far, or null if it is off\n")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(Object.class)
            .addParameter(char.class, category)
            .addParameter(String.class, format);
    if (!compiledIn.tracesAnyLetter()) {
      return method.addStatement("return null").build();
    }
    return method
        .addStatement(
            "return $1L($2L) ? $3L.$4L($2L, $5L) : null",
            WovenNames.TRACE_GUARD,
            category,
            names.inTable(names.table()),
            WovenNames.BEGIN_MESSAGE,
            format)
        .build();
  }
}
