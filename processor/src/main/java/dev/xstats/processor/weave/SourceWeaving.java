package dev.xstats.processor.weave;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.TreePath;
import dev.xstats.processor.check.Tag;
import dev.xstats.weaver.CompiledOut;
import dev.xstats.weaver.Finding;
import dev.xstats.weaver.Selection;
import dev.xstats.weaver.Weaver;
import dev.xstats.weaver.Woven;
import java.io.IOException;
import javax.lang.model.element.TypeElement;

/** Weaves the classes of one source file, and reports on them there. */
final class SourceWeaving {
  private final JavacServices javac;
  private final SourceFile source;
  private final ElementLookup lookup;
  private final CompiledOut compiledOut;
  private final boolean isOptional;

  /** Whether the source has rows or regions, which would record nothing unwoven. */
  private boolean hasAnnotations;

  private boolean hasRegionsButNoRuntime;

  SourceWeaving(
      CompilationUnitTree unit,
      JavacServices javac,
      EntryPointReader entryPoints,
      CompiledOut compiledOut,
      boolean isOptional) {
    this.isOptional = isOptional;
    this.javac = javac;
    this.source = new SourceFile(unit, javac);
    this.lookup = new ElementLookup(javac, entryPoints);
    this.compiledOut = compiledOut;
  }

  SourceFile source() {
    return source;
  }

  void learn(Usages usages) {
    source.index(usages.root());
    lookup.learn(usages);
    hasAnnotations |= !usages.rows().isEmpty() || !usages.regions().isEmpty();
    hasRegionsButNoRuntime |= !usages.regions().isEmpty() && !javac.seesRuntime(usages.root());
  }

  void weave(TypeElement type, ClassOutput output) {
    String name = javac.elements().getBinaryName(type).toString();
    TreePath place = source.placeOf(type, "", 0);
    try {
      ClassOutput.ClassFile file = output.find(type, source.unit());
      Woven woven = new Weaver(lookup, compiledOut, Selection.NONE, isOptional).weave(file.read());
      woven.findings().forEach(finding -> report(finding, type, name));
      if (woven.isRefused()) {
        file.delete(); // Or the next build would take it for up to date.
        return;
      }
      for (Woven.Companion companion : woven.companions()) {
        file.addBeside(companion);
        if (hasRegionsButNoRuntime) {
          source.warn(
              place,
              Tag.MISSING_RUNTIME.message(
                  "Profiled methods need the XStats runtime; depend on dev.xstats:xstats-runtime, and in a module add 'requires dev.xstats;'"));
        }
      }
      if (woven.classFile().isPresent()) {
        file.replace(woven.classFile().get());
      }
    } catch (IOException e) {
      String message =
          Tag.NOT_WOVEN.message(
              "%s is not woven, since its class file is out of reach (%s); run xstats weave on the compiled classes, and set -Axstats.weave=false",
              name, e);
      if (hasAnnotations || isOptional) {
        source.warn(place, message);
      } else {
        source.note(place, message);
      }
    }
  }

  private void report(Finding finding, TypeElement type, String name) {
    TreePath place = source.placeOf(type, finding.method(), finding.line());
    switch (finding.kind()) {
      case REFUSED ->
          source.error(
              place, Tag.NOT_WOVEN.message("%s cannot be woven: %s", name, finding.message()));
      case TOO_LARGE -> source.warn(place, Tag.LIMIT.message("Woven, %s", finding.message()));
      case KEPT_SMALL -> source.note(place, Tag.LIMIT.message("Woven, %s", finding.message()));
      case NEEDS_RUNTIME ->
          source.warn(
              place, Tag.OPTIONAL.message("The runtime is optional, but %s", finding.message()));
      case ARGUMENTS_KEPT -> {} // ArgumentCheck has pointed at the very expression.
    }
  }
}
