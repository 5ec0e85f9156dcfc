package dev.xstats.processor.javac;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TreePath;
import dev.xstats.processor.check.Tag;
import dev.xstats.processor.model.TableDeclaration;
import dev.xstats.processor.read.Regions;
import dev.xstats.processor.read.TableReader;
import dev.xstats.processor.read.UnresolvedValueException;
import dev.xstats.processor.weave.JavacServices;
import dev.xstats.processor.weave.SourceFile;
import dev.xstats.processor.weave.Usages;
import java.util.List;
import javax.lang.model.element.TypeElement;

/** Says what a compilation without our processors lacks. */
final class MissingProcessorReport {
  private final JavacServices javac;
  private final String causeAndFix;
  private boolean hasSpoken;

  private MissingProcessorReport(JavacTask task, String causeAndFix) {
    this.javac = new JavacServices(task);
    this.causeAndFix = causeAndFix;
  }

  static MissingProcessorReport processingOff(JavacTask task) {
    return new MissingProcessorReport(
        task,
        "annotation processing is off; put xstats-processor on -processorpath"
            + " (annotationProcessorPaths in Maven, annotationProcessor in Gradle) and remove any"
            + " -proc:none");
  }

  static MissingProcessorReport shutOut(JavacTask task) {
    return new MissingProcessorReport(
        task,
        "javac did not start XStats' processor; list xstats-processor before the other processors,"
            + " and remove any -processor option that leaves it out");
  }

  void checkTables(CompilationUnitTree unit) {
    checkAll(new TreePath(unit), unit.getTypeDecls());
  }

  private void checkAll(TreePath parent, List<? extends Tree> members) {
    for (Tree member : members) {
      if (member instanceof ClassTree type) {
        TreePath path = new TreePath(parent, type);
        check(path);
        checkAll(path, type.getMembers());
      }
    }
  }

  private void check(TreePath path) {
    if (!(javac.trees().getElement(path) instanceof TypeElement type)) {
      return;
    }
    try {
      TableDeclaration table = new TableReader(javac.elements()).read(type);
      SourceFile source = new SourceFile(path.getCompilationUnit(), javac);
      // A build may generate in one run of javac and compile in another.
      if (table.isTable() && javac.elements().getAllTypeElements(table.generatedName()).isEmpty()) {
        source.error(path, message(table.generatedName() + " was not generated"));
        hasSpoken = true;
      } else if (!table.memberRows().isEmpty() || Regions.anyIn(type)) {
        source.warn(
            path, message("The annotated methods of " + table.name() + " will not be recorded"));
        hasSpoken = true;
      }
    } catch (UnresolvedValueException e) {
      // javac reports the unknown value itself.
    }
  }

  /** Gives one note for calls of probes, which work unwoven but have no source lines. */
  void checkCalls(TaskEvent analyzed) {
    if (!hasSpoken) {
      Usages.in(analyzed, javac)
          .filter(Usages::isAny)
          .ifPresent(
              usages -> {
                new SourceFile(analyzed.getCompilationUnit(), javac)
                    .note(
                        usages.first(),
                        message("Probes get no source lines, and none is removed,"));
                hasSpoken = true;
              });
    }
  }

  private String message(String effect) {
    return Tag.NOT_PROCESSED.message("%s because %s", effect, causeAndFix);
  }
}
