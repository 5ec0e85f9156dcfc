package dev.xstats.processor.weave;

import dev.xstats.processor.model.GeneratedCode;
import dev.xstats.weaver.Linkage;
import dev.xstats.weaver.Twin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Reads the twins of generated classes, each once in a compilation. */
final class TwinReader {
  private static final String PROBE = GeneratedCode.LINK_PACKAGE + ".Probe";

  private final Tools tools;
  private final Map<TypeElement, List<Twin>> known = new HashMap<>();

  TwinReader(Tools tools) {
    this.tools = tools;
  }

  List<Twin> of(TypeElement table) {
    return known.computeIfAbsent(table, this::read);
  }

  private List<Twin> read(TypeElement table) {
    return ElementFilter.typesIn(table.getEnclosedElements()).stream()
        .filter(nested -> nested.getSimpleName().contentEquals(Linkage.LINK_CLASS))
        .flatMap(link -> ElementFilter.methodsIn(link.getEnclosedElements()).stream())
        .flatMap(
            method -> Tools.annotation(method, PROBE).map(probe -> twin(method, probe)).stream())
        .toList();
  }

  private Twin twin(ExecutableElement method, AnnotationMirror probe) {
    return Twin.of(
        method.getSimpleName().toString(), tools.descriptor(method), Tools.valuesOf(probe));
  }
}
