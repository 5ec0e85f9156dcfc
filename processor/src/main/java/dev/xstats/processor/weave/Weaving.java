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
public final class Weaving implements TaskListener {
  private final Tools tools;
  private final EntryPointReader entryPoints;
  private final ClassOutput output;
  private final CompiledOut compiledOut;
  private final boolean weaves;
  private final Map<CompilationUnitTree, SourceWeaving> toWeave = new HashMap<>();

  /** What went wrong in reading a source. It matters only if javac finds no error there. */
  private final Map<CompilationUnitTree, RuntimeException> failures = new HashMap<>();

  private Weaving(JavacTask task, Filer filer, CompileMasks masks, boolean weaves) {
    this.tools = new Tools(task);
    this.entryPoints = new EntryPointReader(tools);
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
    CompilationUnitTree unit = event.getCompilationUnit();
    if (event.getKind() == TaskEvent.Kind.ANALYZE) {
      try {
        Uses.in(event, tools).ifPresent(uses -> read(unit, uses));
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

  private void read(CompilationUnitTree unit, Uses uses) {
    SourceWeaving weaving =
        toWeave.computeIfAbsent(
            unit, key -> new SourceWeaving(key, tools, entryPoints, compiledOut));
    weaving.learn(uses);
    SourceFile source = weaving.source();
    LocalRowCheck.check(uses, source, tools);
    uses.regions().forEach(region -> ProfiledCheck.check(region, source, tools));
    FormatCheck formats = new FormatCheck(tools, source);
    for (TreePath call : uses.messages()) {
      formats.check(call);
      if (weaves) {
        ArgumentCheck.check(call, source, tools);
      }
    }
  }
}
