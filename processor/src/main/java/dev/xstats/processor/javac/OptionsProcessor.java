package dev.xstats.processor.javac;

import com.google.auto.service.AutoService;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Messager;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/**
 * Accepts and checks the options in every compilation, even one with no table, so that a parent POM
 * can set them for all its modules. It claims nothing: claiming {@code *} would stop the processors
 * after it.
 */
@AutoService(Processor.class)
public final class OptionsProcessor extends AbstractProcessor {
  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("*");
  }

  @Override
  public Set<String> getSupportedOptions() {
    return new Options(isInitialized() ? processingEnv.getOptions() : Map.of()).names();
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    // Last, for the reason that TableRounds gives.
    if (round.processingOver()) {
      Options options = new Options(processingEnv.getOptions());
      Messager messager = processingEnv.getMessager();
      options.errors().forEach(error -> messager.printMessage(Diagnostic.Kind.ERROR, error));
      options
          .warnings()
          .forEach(warning -> messager.printMessage(Diagnostic.Kind.WARNING, warning));
    }
    return false;
  }
}
