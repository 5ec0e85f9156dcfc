package dev.xstats.processor.javac;

import com.google.auto.service.AutoService;
import java.util.Set;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.TypeElement;

/**
 * Starts in every compilation, even one with no table, so that a parent POM can set the options for
 * all its modules and calls of another module's probes are woven. It claims nothing: claiming
 * {@code *} would stop the processors after it.
 */
@AutoService(Processor.class)
public final class OptionsProcessor extends BaseProcessor {
  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("*");
  }

  @Override
  boolean processRound(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    return false;
  }
}
