package dev.xstats.processor.javac;

import com.google.auto.service.AutoService;
import dev.xstats.processor.read.TableReader;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Generates the class of each statistics table. It claims the XStats annotations and no others,
 * which keeps {@code -Xlint:processing} quiet, and works before or after {@link OptionsProcessor}.
 */
@AutoService(Processor.class)
public final class TableProcessor extends AbstractProcessor {
  private @Nullable TableRounds tables;

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of(TableReader.ANNOTATION_PACKAGE + ".*");
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // Only our own, for the reason above.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (tables == null) {
      tables = new TableRounds(processingEnv);
    }
    for (TypeElement annotation : annotations) {
      for (Element element : round.getElementsAnnotatedWith(annotation)) {
        Element owner = element instanceof TypeElement ? element : element.getEnclosingElement();
        if (owner instanceof TypeElement type) {
          tables.add(type);
        }
      }
    }
    if (round.processingOver()) {
      tables.report(round.errorRaised());
    } else {
      tables.generateResolved();
    }
    return true;
  }
}
