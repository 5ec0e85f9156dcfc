package dev.xstats.processor.weave;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import dev.xstats.config.Letters;
import dev.xstats.processor.model.CompileMasks;
import dev.xstats.weaver.CompiledOut;
import java.util.HashMap;
import java.util.Map;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;

/**
 * Follows a compilation: reads each class once it is typed, and weaves the files of those sources
 * that use XStats as javac writes them.
 */
public final class WeavingListener implements TaskListener {
  private final JavacServices javac;
  private final EntryPointReader entryPoints;
  private final ClassOutput output;
  private final CompiledOut compiledOut;
  private final boolean weaves;
  private final Map<CompilationUnitTree, SourceWeaving> toWeave = new HashMap<>();

  /** What went wrong in reading a source. It matters only if javac finds no error there. */
  private final Map<CompilationUnitTree, RuntimeException> failures = new HashMap<>();

  private WeavingListener(JavacTask task, Filer filer, CompileMasks masks, boolean weaves) {
    this.javac = new JavacServices(task);
    this.entryPoints = new EntryPointReader(javac);
    this.output = new ClassOutput(filer, task.getElements());
    this.weaves = weaves;
    this.compiledOut =
        new CompiledOut(
            Letters.missingFrom(masks.trace().letters()),
            Letters.missingFrom(masks.stats().letters()),
            scope -> Letters.missingFrom(masks.profile().lettersFor(scope)),
            masks.trace().lettersOfAnyScope() == Letters.NONE);
  }

  /**
   * Adds a listener to the compilation.
   *
   * @param weaves if false, the sources are only checked
   * @throws IllegalArgumentException if the environment is not javac's own
   */
  public static void install(ProcessingEnvironment javac, CompileMasks masks, boolean weaves) {
    JavacTask task = JavacTask.instance(javac);
    task.addTaskListener(new WeavingListener(task, javac.getFiler(), masks, weaves));
  }

  @Override
  public void finished(TaskEvent event) {
    CompilationUnitTree unit = event.getCompilationUnit();
    if (event.getKind() == TaskEvent.Kind.ANALYZE) {
      try {
        Usages.in(event, javac).ifPresent(usages -> read(unit, usages));
      } catch (RuntimeException e) {
        failures.putIfAbsent(unit, e);
      }
    } else if (event.getKind() == TaskEvent.Kind.GENERATE && weaves) {
      if (failures.containsKey(unit)) {
        throw new IllegalStateException(
            "XStats cannot read " + unit.getSourceFile().getName() + "; set -Axstats.weave=false",
            failures.get(unit));
      }
      SourceWeaving source = toWeave.get(unit);
      if (source != null) {
        source.weave(event.getTypeElement(), output);
      }
    }
  }

  private void read(CompilationUnitTree unit, Usages usages) {
    SourceWeaving weaving =
        toWeave.computeIfAbsent(
            unit, key -> new SourceWeaving(key, javac, entryPoints, compiledOut));
    weaving.learn(usages);
    SourceFile source = weaving.source();
    LocalRowCheck.check(usages, source, javac);
    usages.regions().forEach(region -> ProfiledCheck.check(region, source, javac));
    FormatCheck formats = new FormatCheck(javac, source);
    for (TreePath call : usages.messages()) {
      formats.check(call);
      if (weaves) {
        ArgumentCheck.check(call, source, javac);
      }
    }
  }
}
