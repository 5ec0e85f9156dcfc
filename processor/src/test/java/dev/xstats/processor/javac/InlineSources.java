package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static com.google.testing.compile.Compiler.javac;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;

/** Compiles small sources in memory, as strictly as a user can. */
final class InlineSources {
  private InlineSources() {}

  /** A file in {@code com.acme} whose first line is the first line of {@code body}. */
  static JavaFileObject source(String name, String body) {
    return JavaFileObjects.forSourceString(
        "com.acme." + name, "package com.acme; import dev.xstats.annotations.*; " + body);
  }

  static Compilation compile(JavaFileObject... files) {
    return compile(List.of(), files);
  }

  static Compilation compile(List<String> options, JavaFileObject... files) {
    return javac()
        .withProcessors(new OptionsProcessor(), new TableProcessor())
        .withOptions(
            Stream.concat(Stream.of("-Xlint:all", "-cp", Build.LIBRARIES), options.stream())
                .toList())
        .compile(files);
  }

  static String generated(Compilation compilation, String className) throws IOException {
    assertThat(compilation).succeededWithoutWarnings();
    return compilation.generatedSourceFile(className).orElseThrow().getCharContent(true).toString();
  }

  static void assertOnlyError(String body, int line, String message) {
    JavaFileObject file = source("Net", body);
    assertOnlyError(compile(file), file, line, message);
  }

  static void assertOnlyError(
      Compilation compilation, JavaFileObject file, int line, String message) {
    assertThat(compilation).hadErrorContaining(message).inFile(file).onLine(line);
    assertThat(compilation).hadErrorCount(1);
    assertThat(compilation.warnings()).isEmpty();
  }
}
