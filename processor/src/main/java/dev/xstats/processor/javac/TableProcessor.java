package dev.xstats.processor.javac;

import com.google.auto.service.AutoService;
import dev.xstats.processor.model.GeneratedCode;
import dev.xstats.processor.read.TableReader;
import java.util.Set;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Generates the class of each statistics table. It claims the XStats annotations and no others,
 * which keeps {@code -Xlint:processing} quiet, and works before or after {@link OptionsProcessor}.
 */
@AutoService(Processor.class)
public final class TableProcessor extends BaseProcessor {
  private @Nullable TableRounds tables;

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of(TableReader.ANNOTATION_PACKAGE + ".*", GeneratedCode.LINK_PACKAGE + ".*");
  }

  @Override
  boolean processRound(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (tables == null) {
      tables = new TableRounds(processingEnv, StartedProcessors.reachesJavac(compilation()));
    }
    for (TypeElement annotation : annotations) {
      if (annotation.getQualifiedName().toString().startsWith(TableReader.ANNOTATION_PACKAGE)) {
        for (Element element : round.getElementsAnnotatedWith(annotation)) {
          Element owner = element;
          while (owner != null && !(owner instanceof TypeElement)) {
            owner = owner.getEnclosingElement();
          }
          if (owner instanceof TypeElement type) {
            tables.add(type);
          }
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
