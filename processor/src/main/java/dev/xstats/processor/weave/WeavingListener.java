package dev.xstats.processor.weave;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import dev.xstats.config.Letters;
import dev.xstats.processor.check.Tag;
import dev.xstats.processor.model.CompileMasks;
import dev.xstats.weaver.CompiledOut;
import java.util.HashMap;
import java.util.Map;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.SourceVersion;

/**
 * Follows a compilation: reads each class once it is typed, and weaves the files of those sources
 * that use XStats as javac writes them.
 */
public final class WeavingListener implements TaskListener {
  /** What to tell whoever compiles for a Java that cannot load the runtime. */
  public static final String OLD_RELEASE =
      "The XStats runtime needs Java 17, and this code is compiled for an older release; add"
          + " -Axstats.optional=true, with which it runs there with its probes off";

  private final JavacServices javac;
  private final EntryPointReader entryPoints;
  private final ClassOutput output;
  private final CompiledOut compiledOut;
  private final boolean weaves;
  private final boolean isOptional;
  private boolean owesNoteOfOldRelease;
  private final Map<CompilationUnitTree, SourceWeaving> toWeave = new HashMap<>();

  /** What went wrong in reading a source. It matters only if javac finds no error there. */
  private final Map<CompilationUnitTree, RuntimeException> failures = new HashMap<>();

  private WeavingListener(
      ProcessingEnvironment environment, CompileMasks masks, boolean weaves, boolean isOptional) {
    JavacTask task = JavacTask.instance(environment);
    this.isOptional = isOptional;
    this.owesNoteOfOldRelease =
        !isOptional && environment.getSourceVersion().compareTo(SourceVersion.RELEASE_17) < 0;
    this.javac = new JavacServices(task);
    this.entryPoints = new EntryPointReader(javac);
    this.output = new ClassOutput(environment.getFiler(), task.getElements());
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
   * @param isOptional whether the output must also run with no runtime
   * @throws IllegalArgumentException if the environment is not javac's own
   */
  public static void install(
      ProcessingEnvironment javac, CompileMasks masks, boolean weaves, boolean isOptional) {
    JavacTask.instance(javac)
        .addTaskListener(new WeavingListener(javac, masks, weaves, isOptional));
  }

  @Override
  public void finished(TaskEvent event) {
    CompilationUnitTree unit = event.getCompilationUnit();
    if (event.getKind() == TaskEvent.Kind.ANALYZE) {
      try {
        // With an optional runtime, any mention of it matters, and the weaver finds those.
        Usages.in(event, javac)
            .filter(usages -> isOptional || usages.isAny())
            .ifPresent(usages -> read(unit, usages));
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
            unit, key -> new SourceWeaving(key, javac, entryPoints, compiledOut, isOptional));
    weaving.learn(usages);
    SourceFile source = weaving.source();
    if (owesNoteOfOldRelease) {
      // Not an error, as it is for a table: such code has always compiled, and runs on Java 17.
      owesNoteOfOldRelease = false;
      source.note(usages.first(), Tag.OPTIONAL.message(OLD_RELEASE));
    }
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
