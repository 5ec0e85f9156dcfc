package dev.xstats.processor.weave;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import dev.xstats.mask.Letters;
import dev.xstats.processor.check.Tag;
import dev.xstats.processor.model.CompileMasks;
import dev.xstats.weaver.CompiledOut;
import dev.xstats.weaver.Finding;
import dev.xstats.weaver.Selection;
import dev.xstats.weaver.Weaver;
import dev.xstats.weaver.Woven;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Follows a compilation: reads each class once it is typed, and weaves the files of those sources
 * that use XStats as javac writes them.
 */
public final class Weaving implements TaskListener {
  private final Tools tools;
  private final ElementNeighbours neighbours;
  private final Map<CompilationUnitTree, SourceFile> toWeave = new HashMap<>();
  private final ClassOutput output;
  private final @Nullable Weaver weaver;

  private Weaving(JavacTask task, Filer filer, CompileMasks masks, boolean weaves) {
    tools = new Tools(task);
    neighbours = new ElementNeighbours(tools);
    output = new ClassOutput(filer, task.getElements());
    CompiledOut compiledOut =
        new CompiledOut(
            Letters.missingFrom(masks.trace().letters()),
            Letters.missingFrom(masks.stats().letters()),
            scope -> Letters.missingFrom(masks.profile().lettersFor(scope)));
    weaver = weaves ? new Weaver(neighbours, compiledOut, Selection.NONE) : null;
  }

  /**
   * Starts following.
   *
   * @param weaves if false, the sources are only checked
   * @throws IllegalArgumentException if the environment is not javac's own
   */
  public static void install(ProcessingEnvironment javac, CompileMasks masks, boolean weaves) {
    JavacTask task = JavacTask.instance(javac);
    task.addTaskListener(new Weaving(task, javac.getFiler(), masks, weaves));
  }

  @Override
  public void finished(TaskEvent event) {
    if (event.getKind() == TaskEvent.Kind.ANALYZE) {
      Uses.in(event, tools).ifPresent(uses -> read(event.getCompilationUnit(), uses));
    } else if (event.getKind() == TaskEvent.Kind.GENERATE && weaver != null) {
      SourceFile source = toWeave.get(event.getCompilationUnit());
      if (source != null) {
        weave(event.getTypeElement(), source, weaver);
      }
    }
  }

  private void read(CompilationUnitTree unit, Uses uses) {
    SourceFile source = toWeave.computeIfAbsent(unit, key -> new SourceFile(key, tools));
    source.index(uses.root());
    neighbours.learn(uses);
    LocalRowCheck.check(uses, source, tools);
    uses.regions().forEach(region -> ProfiledCheck.check(region, source, tools));
    FormatCheck formats = new FormatCheck(tools, source);
    for (TreePath call : uses.messages()) {
      formats.check(call);
      if (weaver != null) {
        ArgumentCheck.check(call, source, tools);
      }
    }
  }

  private void weave(TypeElement type, SourceFile source, Weaver weaver) {
    String name = tools.elements().getBinaryName(type).toString();
    try {
      ClassOutput.ClassFile file = output.find(type, source.unit());
      Woven woven = weaver.weave(file.read());
      woven.findings().forEach(finding -> report(finding, type, name, source));
      if (woven.isRefused()) {
        file.delete(); // Or the next build would take it for up to date.
        return;
      }
      if (woven.companion().isPresent()) {
        file.addBeside(woven.companion().get());
      }
      if (woven.classFile().isPresent()) {
        file.replace(woven.classFile().get());
      }
    } catch (IOException e) {
      source.warn(
          source.placeOf(type, "", 0),
          Tag.NOT_WOVEN.message(
              "%s is not woven, since its class file is out of reach (%s); run xstats weave on the compiled classes, and set -Axstats.weave=false",
              name, e));
    }
  }

  private static void report(Finding finding, TypeElement type, String name, SourceFile source) {
    TreePath place = source.placeOf(type, finding.method(), finding.line());
    switch (finding.kind()) {
      case REFUSED ->
          source.error(
              place, Tag.NOT_WOVEN.message("%s cannot be woven: %s", name, finding.message()));
      case TOO_LARGE -> source.warn(place, Tag.LIMIT.message("Woven, %s", finding.message()));
      case KEPT_SMALL -> source.note(place, Tag.LIMIT.message("Woven, %s", finding.message()));
      case ARGUMENTS_KEPT -> {} // ArgumentCheck has pointed at the very expression.
    }
  }
}
