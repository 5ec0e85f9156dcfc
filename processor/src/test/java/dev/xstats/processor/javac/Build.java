package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.xstats.StatRow;
import dev.xstats.annotations.StatsTable;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Runs javac on files in a folder, with its earlier output in reach as in an incremental build. */
final class Build {
  static final String PROCESSORS =
      OptionsProcessor.class.getName() + "," + TableProcessor.class.getName();
  static final String LIBRARIES =
      locationOf(StatsTable.class) + File.pathSeparator + locationOf(StatRow.class);

  private final Path root;

  record Result(int status, String output) {
    void assertClean() {
      assertWithMessage(output).that(this).isEqualTo(new Result(0, ""));
    }
  }

  Build(Path root) {
    this.root = root;
  }

  static Path locationOf(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new AssertionError(e);
    }
  }

  static Result run(String tool, List<String> arguments) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output, true);
    int status =
        ToolProvider.findFirst(tool)
            .orElseThrow()
            .run(writer, writer, arguments.toArray(String[]::new));
    return new Result(status, output.toString());
  }

  String folder(String name) throws IOException {
    return Files.createDirectories(root.resolve(name)).toString();
  }

  /** Writes a class in {@code com.acme} and returns its path. */
  String source(String name, String body) throws IOException {
    return file(name + ".java", "package com.acme; import dev.xstats.annotations.*; " + body);
  }

  String file(String name, String text) throws IOException {
    return Files.writeString(Path.of(folder("src"), name), text).toString();
  }

  Result javac(String... arguments) throws IOException {
    return javacWith(PROCESSORS, arguments);
  }

  Result javacWith(String processors, String... arguments) throws IOException {
    String classPath = System.getProperty("java.class.path");
    List<String> all =
        new ArrayList<>(List.of("-processor", processors, "-processorpath", classPath));
    all.addAll(List.of("-d", folder("classes"), "-s", folder("generated")));
    // Each build would index every jar of the tests, and only other processors need those.
    String libraries = processors.equals(PROCESSORS) ? LIBRARIES : classPath;
    all.addAll(List.of("-cp", folder("classes") + File.pathSeparator + libraries));
    all.addAll(List.of(arguments));
    return run("javac", all);
  }

  String javap(String... arguments) throws IOException {
    return run(
            "javap",
            Stream.concat(Stream.of("-cp", folder("classes")), Stream.of(arguments)).toList())
        .output();
  }

  URLClassLoader loader() throws IOException {
    return new URLClassLoader(
        new URL[] {Path.of(folder("classes")).toUri().toURL()}, Build.class.getClassLoader());
  }
}
