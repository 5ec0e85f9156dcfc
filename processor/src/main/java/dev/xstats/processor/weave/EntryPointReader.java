package dev.xstats.processor.weave;

import dev.xstats.processor.model.GeneratedCode;
import dev.xstats.weaver.EntryPoint;
import dev.xstats.weaver.WovenNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Reads the entry points of generated classes, each once in a compilation. */
final class EntryPointReader {
  private static final String PROBE = GeneratedCode.LINK_PACKAGE + ".Probe";

  private final JavacServices javac;
  private final Map<TypeElement, List<EntryPoint>> known = new HashMap<>();

  EntryPointReader(JavacServices javac) {
    this.javac = javac;
  }

  List<EntryPoint> of(TypeElement table) {
    return known.computeIfAbsent(table, this::read);
  }

  private List<EntryPoint> read(TypeElement table) {
    return ElementFilter.typesIn(table.getEnclosedElements()).stream()
        .filter(nested -> nested.getSimpleName().contentEquals(WovenNames.ENTRY_CLASS))
        .flatMap(entryClass -> ElementFilter.methodsIn(entryClass.getEnclosedElements()).stream())
        .flatMap(
            method ->
                JavacServices.annotation(method, PROBE)
                    .map(probe -> entryPoint(method, probe))
                    .stream())
        .toList();
  }

  private EntryPoint entryPoint(ExecutableElement method, AnnotationMirror probe) {
    return EntryPoint.of(
        method.getSimpleName().toString(), javac.descriptor(method), JavacServices.valuesOf(probe));
  }
}
