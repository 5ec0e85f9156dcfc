package dev.xstats.processor.javac;

import com.google.auto.service.AutoService;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.xstats.processor.check.Tag;
import dev.xstats.processor.model.TableDeclaration;
import dev.xstats.processor.read.TableReader;
import dev.xstats.processor.read.UnresolvedValueException;
import java.util.List;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/**
 * Names the fix when javac can see this jar but runs no processor, as JDK 23 and later do for a jar
 * on the class path. Plugins start regardless.
 */
@AutoService(Plugin.class)
public final class Watchdog implements Plugin {
  @Override
  public String getName() {
    return "XStatsWatchdog";
  }

  @Override
  public boolean autoStart() {
    return true;
  }

  @Override
  public void init(JavacTask task, String... args) {
    task.addTaskListener(
        new TaskListener() {
          private boolean processing;

          @Override
          public void started(TaskEvent event) {
            processing |= event.getKind() == TaskEvent.Kind.ANNOTATION_PROCESSING;
          }

          @Override
          public void finished(TaskEvent event) {
            if (!processing && event.getKind() == TaskEvent.Kind.ENTER) {
              CompilationUnitTree unit = event.getCompilationUnit();
              checkAll(task, new TreePath(unit), unit.getTypeDecls());
            }
          }
        });
  }

  private static void checkAll(JavacTask task, TreePath parent, List<? extends Tree> members) {
    for (Tree member : members) {
      if (member instanceof ClassTree type) {
        TreePath path = new TreePath(parent, type);
        if (type.getKind() == Tree.Kind.ENUM) {
          check(task, path);
        }
        checkAll(task, path, type.getMembers());
      }
    }
  }

  private static void check(JavacTask task, TreePath path) {
    Trees trees = Trees.instance(task);
    if (!(trees.getElement(path) instanceof TypeElement type)) {
      return;
    }
    try {
      TableDeclaration table = new TableReader(task.getElements()).read(type);
      // A build may generate in one run of javac and compile in another.
      if (table.isMarked()
          && task.getElements().getAllTypeElements(table.generatedName()).isEmpty()) {
        trees.printMessage(
            Diagnostic.Kind.ERROR,
            Tag.NOT_PROCESSED.message(
                "%s was not generated because annotation processing is off; put xstats-processor on -processorpath (annotationProcessorPaths in Maven, annotationProcessor in Gradle) and remove any -proc:none",
                table.generatedName()),
            path.getLeaf(),
            path.getCompilationUnit());
      }
    } catch (UnresolvedValueException e) {
      // javac reports the unknown value itself.
    }
  }
}
