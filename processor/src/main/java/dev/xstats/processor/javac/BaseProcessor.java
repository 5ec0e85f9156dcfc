package dev.xstats.processor.javac;

import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Messager;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;

/**
 * What is done once in a compilation, by whichever of our two processors starts first: javac may
 * never start the other.
 */
abstract class BaseProcessor extends AbstractProcessor {
  private boolean isFirst;

  @Override
  public final synchronized void init(ProcessingEnvironment environment) {
    super.init(environment);
    isFirst = StartedProcessors.announce(compilation());
    if (isFirst && WeavingStart.attempt(environment, new Options(environment.getOptions()))) {
      StartedProcessors.announceWeaving(compilation());
    }
  }

  /**
   * The object that identifies this compilation, whichever way a build tool has wrapped it for us.
   */
  final Elements compilation() {
    return WeavingStart.unwrap(processingEnv).getElementUtils();
  }

  @Override
  public final Set<String> getSupportedOptions() {
    return new Options(isInitialized() ? processingEnv.getOptions() : Map.of()).names();
  }

  @Override
  public final SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // Only our own.
  public final boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    // In the last round, since an earlier error would stop processing and bring false errors.
    if (isFirst && round.processingOver()) {
      Options options = new Options(processingEnv.getOptions());
      Messager messager = processingEnv.getMessager();
      options.errors().forEach(error -> messager.printMessage(Diagnostic.Kind.ERROR, error));
      options
          .warnings()
          .forEach(warning -> messager.printMessage(Diagnostic.Kind.WARNING, warning));
    }
    return processRound(annotations, round);
  }

  /** Does this processor's own work, and says whether it claims the annotations. */
  abstract boolean processRound(Set<? extends TypeElement> annotations, RoundEnvironment round);
}
