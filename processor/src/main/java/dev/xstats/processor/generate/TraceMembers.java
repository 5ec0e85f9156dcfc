package dev.xstats.processor.generate;

import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import dev.xstats.weaver.Linkage;
import java.lang.invoke.MutableCallSite;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Generates a table's {@code trace} method and the gate in front of it. */
final class TraceMembers {
  private final Names names;
  private final CompiledIn compiledIn;
  private final String gate;

  TraceMembers(Names names, CompiledIn compiledIn) {
    this.names = names;
    this.compiledIn = compiledIn;
    this.gate = names.free("TRACE_GATE");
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

  MethodSpec method(Caller caller) {
    String category = names.free("category");
    String format = names.free("format");
    String args = names.free("args");
    MethodSpec.Builder method =
        MethodSpec.methodBuilder("trace")
            .addJavadoc("Traces a message if this table's trace mask has its category.\n\n")
            .addJavadoc("@param $L a letter from A to Z\n", category)
            .addJavadoc(
                "@param $L the message, in the syntax of {@code java.util.Formatter}\n", format)
            .addJavadoc("@param $L the values that the format refers to\n", args)
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .addParameter(char.class, category)
            .addParameter(String.class, format)
            .addParameter(Object[].class, args)
            .varargs(caller == Caller.SOURCE);
    caller.endParameters(method, names);
    if (compiledIn.tracesAnyLetter()) {
      method
          .beginControlFlow("if ($L.traces($L, $L))", names.table(), gate, category)
          .addStatement(
              "$L.trace($L, $L, $L$L)",
              names.table(),
              category,
              format,
              args,
              caller.position(names))
          .endControlFlow();
    }
    return method.build();
  }

  /** What woven code asks before it evaluates the arguments of {@code trace}. */
  MethodSpec guard() {
    String category = names.free("category");
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(Linkage.TRACE_GUARD)
            .addJavadoc("Tests this table's trace mask.\n\n")
            .addJavadoc("@param $L a letter from A to Z\n@return whether it is on\n", category)
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(boolean.class)
            .addParameter(char.class, category);
    return compiledIn.tracesAnyLetter()
        ? method.addStatement("return $L.traces($L, $L)", names.table(), gate, category).build()
        : method.addStatement("return false").build();
  }
}
