package dev.xstats.it.support;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The compiler with the built processor, in this JVM, which spares each build two seconds. */
final class Javac {
  private static final Set<String> PATH_OPTIONS =
      Set.of("-cp", "-classpath", "--class-path", "-p", "--module-path", "-sourcepath", "-d", "-s");

  /** It sees only the JDK and the processor's jar, so a class that the jar lacks is missed. */
  private static final ClassLoader PROCESSOR_JAR =
      new URLClassLoader(new URL[] {urlOf(Built.PROCESSOR)}, ClassLoader.getPlatformClassLoader());

  private Javac() {}

  /** Compiles files. Their names, and the paths in the options, are relative to {@code folder}. */
  static Outcome run(Path folder, List<String> options, List<String> files) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StringWriter log = new StringWriter();
    try (StandardJavaFileManager fileManager = compiler.getStandardFileManager(null, null, null)) {
      JavaCompiler.CompilationTask task =
          compiler.getTask(
              log,
              withLoadedProcessor(fileManager),
              null,
              withAbsolutePaths(folder, options),
              null,
              fileManager.getJavaFileObjectsFromPaths(
                  files.stream().map(folder::resolve).toList()));
      int status = task.call() ? 0 : 1;
      return new Outcome(status, "", log.toString().replace(folder + File.separator, ""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Keeps the processor's classes, and what the JIT has made of them, from one build to the next.
   */
  private static JavaFileManager withLoadedProcessor(JavaFileManager fileManager) {
    return new ForwardingJavaFileManager<>(fileManager) {
      @Override
      public ClassLoader getClassLoader(Location location) {
        // javac would close the URLClassLoader itself.
        return new ClassLoader(PROCESSOR_JAR) {};
      }
    };
  }

  private static List<String> withAbsolutePaths(Path folder, List<String> options) {
    List<String> absolute = new ArrayList<>(options);
    for (int i = 1; i < options.size(); i++) {
      if (PATH_OPTIONS.contains(options.get(i - 1))) {
        Stream<String> entries = Stream.of(options.get(i).split(File.pathSeparator, -1));
        absolute.set(i, Built.path(entries.map(folder::resolve).toArray()));
      }
    }
    return absolute;
  }

  private static URL urlOf(Path jar) {
    try {
      return jar.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new AssertionError(e);
    }
  }
}
