package dev.xstats.processor.javac;

import dev.xstats.processor.check.Problem;
import dev.xstats.processor.model.Site;
import javax.annotation.processing.ProcessingEnvironment;
import javax.tools.Diagnostic;

/** Shows a problem as a compile error, as close to its cause as the compiler allows. */
final class ProblemPrinter {
  private final ProcessingEnvironment environment;

  ProblemPrinter(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  void print(Problem problem) {
    if (!printOnRepeatedAnnotation(problem)) {
      Site site = problem.site();
      environment
          .getMessager()
          .printMessage(
              Diagnostic.Kind.ERROR,
              problem.message(),
              site.element(),
              site.annotation(),
              site.value());
    }
  }

  private boolean printOnRepeatedAnnotation(Problem problem) {
    try {
      return RepeatedAnnotationPrinter.print(problem, environment);
    } catch (IllegalArgumentException | LinkageError e) {
      return false; // Another compiler, or a build tool's wrapper: the declaration has to do.
    }
  }
}
