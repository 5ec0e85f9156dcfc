package dev.xstats.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.xstats.weaver.WovenNames;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Generates the code that keeps a probe's errors from its caller, and keeps woven code from
 * breaking a table's class.
 *
 * <p>A class whose initialiser throws is unusable for good, and the table's runs at its first use.
 * So an entry point first asks whether there is stack and heap enough for it. The entry class asks
 * once, in its own initialiser, and keeps the answer in a constant that the JIT folds. After a no,
 * each call asks again until the table is initialised.
 *
 * <p>The same question finds a runtime that is missing or too old, and a second constant then
 * switches every probe off.
 *
 * <p>The entry class's initialiser leaves the table to the call that follows it. The table's
 * initialiser can run the program's code, such as a class loader, whose probes need the entry
 * class; if each initialiser needed the other, two threads could deadlock.
 */
final class FailureHandling {
  static final String LOST = "lost";

  private final Names names;
  private final String ready;
  private final String readyLate;
  private final String noRuntime;
  private final String off;
  private final String thrown;

  FailureHandling(Names names) {
    this.names = names;
    this.ready = names.free("READY");
    this.readyLate = names.free("isReadyLate");
    this.noRuntime = names.free("hasNoRuntime");
    this.off = names.free("OFF");
    this.thrown = names.free("thrown");
  }

  /**
   * A probe's statements, so that they throw nothing but a {@link StackOverflowError}.
   *
   * @param token the parameter that is 0 if the call only follows up a lost event; else empty
   */
  CodeBlock guarded(MethodRole role, String token, CodeBlock... statements) {
    String test = WovenNames.READY_TEST + "(" + token + ")";
    CodeBlock.Builder code =
        CodeBlock.builder()
            .beginControlFlow("try")
            .beginControlFlow(
                "if ($L)", role == MethodRole.PROBE ? names.inEntryClass(test) : test);
    List.of(statements).forEach(code::addStatement);
    return code.endControlFlow()
        .nextControlFlow("catch ($T $L)", Throwable.class, thrown)
        .addStatement("$L($L)", LOST, thrown)
        .endControlFlow()
        .build();
  }

  /** The method that {@link #guarded} calls. The entry class needs its own, to be independent. */
  MethodSpec lost() {
    return privateStatic(LOST, "Reports a lost event, and rethrows only a stack overflow.\n\n")
        .addJavadoc("@param $L what the probe caught, or null if there was no room\n", thrown)
        .addParameter(Throwable.class, thrown)
        .beginControlFlow("try")
        .addStatement("$L.lost($L)", names.inExpression(LinkTypes.GUARD), thrown)
        .nextControlFlow(
            "catch ($T | $T | $T $L)",
            OutOfMemoryError.class,
            LinkageError.class,
            RuntimeException.class,
            names.free("notLoaded"))
        .addComment("There is nothing to report to.")
        .endControlFlow()
        .build();
  }

  /** Adds to the entry class what the code of {@link #guarded} needs. */
  void addTo(TypeSpec.Builder entryClass) {
    entryClass
        .addField(
            flag(ready, "Whether there was room to initialise the table at the first call.")
                .addModifiers(Modifier.FINAL)
                .build())
        .addField(
            flag(off, "Whether the first call found the runtime missing or too old.")
                .addModifiers(Modifier.FINAL)
                .build())
        .addField(flag(noRuntime, "Whether any call has found that.").build())
        .addField(flag(readyLate, "Whether a later call has initialised the table.").build())
        .addStaticBlock(initialiser())
        .addMethods(
            List.of(
                isReady(),
                isReadyForToken(),
                isActive(),
                retry(),
                retryForToken(),
                hasRoom(),
                lost()));
  }

  private static FieldSpec.Builder flag(String name, String javadoc) {
    return FieldSpec.builder(boolean.class, name, Modifier.PRIVATE, Modifier.STATIC)
        .addJavadoc("$L\n", javadoc);
  }

  private CodeBlock initialiser() {
    return CodeBlock.builder()
        .addStatement("boolean $L", names.free("room"))
        .beginControlFlow("try")
        .addStatement("$L = hasRoom()", names.free("room"))
        .nextControlFlow("catch ($T $L)", Throwable.class, thrown)
        .addStatement("$L = false", names.free("room"))
        .endControlFlow()
        .addStatement("$L = $L", ready, names.free("room"))
        .addStatement("$L = $L", off, noRuntime)
        .build();
  }

  /**
   * The test before each probe. Its annotation tells the weaver that the class warns of a missing
   * runtime.
   */
  private MethodSpec isReady() {
    return MethodSpec.methodBuilder(WovenNames.READY_TEST)
        .addJavadoc("Checks that the table can be used, and reports a lost event if not.\n\n")
        .addJavadoc("@return whether it can\n")
        .addAnnotation(LinkTypes.PROBE)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(boolean.class)
        .addStatement("return $L || (!$L && ($L || retry()))", ready, off, readyLate)
        .build();
  }

  private MethodSpec isReadyForToken() {
    String token = names.free("token");
    return shared(
            WovenNames.READY_TEST,
            "Checks that the table can be used, without reporting a lost event twice.\n\n"
                + "@param "
                + token
                + " a timer's token or a gauge's delta, which is 0 after a lost start\n")
        .addParameter(long.class, token)
        .addStatement("return $L || (!$L && retry($L))", ready, off, token)
        .build();
  }

  private MethodSpec retryForToken() {
    String token = names.free("token");
    return test(
            "retry", "Tries again, unless a start was lost.\n\n@param " + token + " 0 if it was\n")
        .addParameter(long.class, token)
        .addStatement("return $L || ($L != 0 && retry())", readyLate, token)
        .build();
  }

  private MethodSpec isActive() {
    return shared("isActive", "Checks for a runtime that is new enough.\n\n")
        .addStatement(
            "return $L || (!$L && ($L || hasRoom() || !$L))", ready, off, readyLate, noRuntime)
        .build();
  }

  private MethodSpec retry() {
    return test("retry", "Initialises the table if there is room now.\n\n")
        .beginControlFlow("if ($L)", noRuntime)
        .addStatement("return false")
        .endControlFlow()
        .beginControlFlow("if (!hasRoom())")
        .addStatement("$L(null)", LOST)
        .addStatement("return false")
        .endControlFlow()
        .addStatement("$L = $L != null", readyLate, names.inTable(names.table()))
        .addStatement("return $L", readyLate)
        .build();
  }

  private MethodSpec hasRoom() {
    MethodSpec.Builder method =
        test(
                "hasRoom",
                "Checks for the runtime, and for the stack and heap to initialise the table.\n\n")
            .beginControlFlow("try")
            .addStatement("$T $L = $T.class", Object.class, names.free("found"), LinkTypes.TABLE)
            .beginControlFlow("try")
            .addStatement("return $L.hasRoom()", names.inExpression(LinkTypes.GUARD))
            .nextControlFlow("catch ($T $L)", LinkageError.class, names.free("tooOld"))
            .addComment("The table warns of it as it is initialised.")
            .addStatement("$L = true", noRuntime)
            .addStatement("$L = $L", names.free("found"), names.inTable(names.table()))
            .endControlFlow()
            .nextControlFlow("catch ($T $L)", LinkageError.class, names.free("missing"))
            .addStatement("$L = true", noRuntime);
    if (!names.isOptional()) {
      CodeBlock system = names.inExpression(ClassName.get(System.class));
      method
          .beginControlFlow(
              "if ($L.setProperty($S, $S) == null)", system, WovenNames.NO_RUNTIME_PROPERTY, "")
          .addStatement("$L.err.println($S)", system, WovenNames.NO_RUNTIME_WARNING)
          .endControlFlow();
    }
    return method.endControlFlow().addStatement("return false").build();
  }

  /** Starts a test that the outer class calls too. */
  private static MethodSpec.Builder shared(String name, String javadoc) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc("$L@return whether the table can be used\n", javadoc)
        .addModifiers(Modifier.STATIC)
        .returns(boolean.class);
  }

  private static MethodSpec.Builder test(String name, String javadoc) {
    return shared(name, javadoc).addModifiers(Modifier.PRIVATE);
  }

  private static MethodSpec.Builder privateStatic(String name, String javadoc) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc("$L", javadoc)
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC);
  }
}
