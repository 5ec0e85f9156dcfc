package dev.xstats.processor.javac;

import com.google.auto.service.AutoService;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Names the fix when javac can see this jar but does not start its processors: when processing is
 * off, as JDK 23 and later have it for a jar on the class path, or when an earlier processor has
 * claimed every annotation. Plugins start regardless.
 */
@AutoService(Plugin.class)
public final class MissingProcessorPlugin implements Plugin {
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
    task.addTaskListener(new Listener(task));
  }

  private static final class Listener implements TaskListener {
    private final JavacTask task;
    private final Set<CompilationUnitTree> entered = new LinkedHashSet<>();

    /** Null while a processor of ours runs, or still may. */
    private @Nullable MissingProcessorReport unprocessed;

    private boolean isProcessing;

    Listener(JavacTask task) {
      this.task = task;
    }

    @Override
    public void started(TaskEvent event) {
      if (event.getKind() == TaskEvent.Kind.ANNOTATION_PROCESSING) {
        isProcessing = true;
        StartedProcessors.await(task.getElements());
      }
    }

    @Override
    public void finished(TaskEvent event) {
      switch (event.getKind()) {
        case ENTER -> entered(event.getCompilationUnit());
        case ANNOTATION_PROCESSING -> {
          if (!StartedProcessors.hasArrived(task.getElements())) {
            unprocessed = MissingProcessorReport.shutOut(task);
            entered.forEach(unprocessed::checkTables);
          }
          entered.clear();
        }
        case ANALYZE -> {
          if (unprocessed != null) {
            unprocessed.checkCalls(event);
          }
        }
        default -> {}
      }
    }

    private void entered(CompilationUnitTree unit) {
      if (isProcessing) {
        entered.add(unit);
        return;
      }
      if (unprocessed == null) {
        unprocessed = MissingProcessorReport.processingOff(task);
      }
      unprocessed.checkTables(unit);
    }
  }
}
