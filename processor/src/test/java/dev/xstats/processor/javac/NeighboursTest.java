package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static com.google.testing.compile.Compiler.javac;
import static dev.xstats.processor.javac.InlineSources.compile;
import static dev.xstats.processor.javac.InlineSources.generated;
import static dev.xstats.processor.javac.InlineSources.source;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The processors beside other processors, in wrapped environments and in named modules. */
class NeighboursTest {
  private static final String LOMBOK =
      "lombok.launch.AnnotationProcessorHider$AnnotationProcessor,lombok.launch.AnnotationProcessorHider$ClaimingProcessor";
  private static final JavaFileObject LATE_NET =
      source("Net", "@StatsTable enum Net {\n@Counter(desc = Late.TEXT) GET }");

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void shouldWorkBesideLombok(boolean lombokFirst, @TempDir Path folder) throws IOException {
    Build build = new Build(folder);
    String processors =
        lombokFirst ? LOMBOK + "," + Build.PROCESSORS : Build.PROCESSORS + "," + LOMBOK;
    String user =
        build.source(
            "User",
            """
        import static com.acme.NetStats.recordPut;
        class User { @lombok.Getter int size; void run() { recordPut(getSize()); } }
        """);

    String bad = build.source("Net", "@StatsTable enum Net {\n@IntVal(category = 'p') PUT }");
    String errors = build.javacWith(processors, user, bad).output();
    assertThat(errors).startsWith(bad + ":2: error: [XStatsCategory]");
    assertThat(errors).contains("1 error");

    String good = build.source("Net", "@StatsTable enum Net { @IntVal PUT }");
    build.javacWith(processors, "-Xlint:all,-path", "-Axstats.stats=H", user, good).assertClean();
  }

  @Test
  void shouldWaitForAConstantFromALaterRound() throws IOException {
    Compilation compilation =
        javac()
            .withProcessors(new OptionsProcessor(), new LateConstant(), new TableProcessor())
            .compile(LATE_NET);

    assertThat(generated(compilation, "com.acme.NetStats")).contains("'H', \"late\"");
  }

  @Test
  void shouldSayWhyNothingWasGeneratedIfTheConstantNeverComes() {
    assertThat(compile(LATE_NET))
        .hadErrorContaining("[XStatsUnresolved]")
        .inFile(LATE_NET)
        .onLine(2);
  }

  @Test
  void shouldWorkWithItsOwnProcessorsSwapped() throws IOException {
    Compilation compilation =
        javac()
            .withProcessors(new TableProcessor(), new OptionsProcessor())
            .withOptions("-Xlint:all", "-Axstats.stats=none")
            .compile(source("Net", "@StatsTable enum Net { @Counter GET }"));

    assertThat(generated(compilation, "com.acme.NetStats")).doesNotContain("Cell");
  }

  @Test
  void shouldWorkInAProxiedEnvironment() throws IOException {
    Compilation compilation =
        javac()
            .withProcessors(
                proxied(new OptionsProcessor(), false), proxied(new TableProcessor(), false))
            .compile(source("Conduit", ClassOutputTest.CONDUIT));

    assertThat(generated(compilation, "com.acme.ConduitStats")).contains("countPoll");
    assertThat(ClassOutputTest.conduitIn(compilation)).contains(ClassOutputTest.MARK);
  }

  @Test
  void shouldNameTheFixInAnEnvironmentThatHidesJavac() {
    Compilation compilation =
        javac()
            .withProcessors(proxied(new TableProcessor(), true))
            .compile(source("Conduit", ClassOutputTest.CONDUIT));

    assertThat(compilation).hadWarningCount(1);
    assertThat(compilation).hadWarningContainingMatch("XStatsNotWoven.*run xstats weave");
  }

  @Test
  void shouldNeedOnlyTheRuntimeInANamedModule(@TempDir Path folder) throws IOException {
    Build build = new Build(folder);
    String net =
        build.source(
            "Net", "@SuppressWarnings(\"exports\") @StatsTable public enum Net { @Counter GET }");
    String module =
        build.file("module-info.java", "module acme { requires dev.xstats.annotations; }");
    assertThat(build.javac("-p", Build.LIBRARIES, module, net).output())
        .contains("add 'requires dev.xstats;' to module acme");

    build.file("module-info.java", "module acme { requires dev.xstats; exports com.acme; }");
    build.javac("-Xlint:all,-path", "-p", Build.LIBRARIES, module, net).assertClean();
  }

  /** IntelliJ's handler has the real environment in a field; a hidden one is not in reach. */
  private static Processor proxied(Processor processor, boolean hidden) {
    ClassLoader loader = NeighboursTest.class.getClassLoader();
    return (Processor)
        Proxy.newProxyInstance(
            loader,
            new Class<?>[] {Processor.class},
            (self, method, args) -> {
              if (!method.getName().equals("init")) {
                return method.invoke(processor, args);
              }
              ProcessingEnvironment real = (ProcessingEnvironment) args[0];
              InvocationHandler inField = (proxy, call, callArgs) -> call.invoke(real, callArgs);
              InvocationHandler inArray = (proxy, call, callArgs) -> call.invoke(args[0], callArgs);
              return method.invoke(
                  processor,
                  Proxy.newProxyInstance(
                      loader,
                      new Class<?>[] {ProcessingEnvironment.class},
                      hidden ? inArray : inField));
            });
  }

  /** Generates a class with a constant in the first round. */
  private static final class LateConstant extends AbstractProcessor {
    @Override
    public Set<String> getSupportedAnnotationTypes() {
      return Set.of("dev.xstats.annotations.StatsTable");
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      if (!annotations.isEmpty()) {
        try (Writer out = processingEnv.getFiler().createSourceFile("com.acme.Late").openWriter()) {
          out.write("package com.acme; class Late { static final String TEXT = \"late\"; }");
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return false;
    }
  }
}
