package dev.xstats.stats;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * The open instances of one table. An instance stays open until each object that the program was
 * given for it has been closed or collected.
 */
public final class Instances {
  static final int LIMIT = 10_000;

  /** The name of the instance that all those past the limit share. */
  static final String OTHER = "other";

  private static final SortedMap<String, String> NO_TAGS = Collections.emptySortedMap();
  private static final Comparator<LiveInstance> ORDER =
      Comparator.comparing(LiveInstance::name).thenComparing(instance -> instance.tags.toString());

  /** One hold on an instance. */
  public static final class Handle extends WeakReference<Object> {
    private final LiveInstance instance;
    private final Set<Runnable> onClose = new HashSet<>();
    private boolean closed;

    private Handle(Object holder, ReferenceQueue<Object> queue, LiveInstance instance) {
      super(holder, queue);
      this.instance = instance;
    }

    /** What it holds. */
    public LiveInstance instance() {
      return instance;
    }

    /** Has {@code undo} run when this hold ends, and returns what runs it sooner. */
    public synchronized Runnable untilClosed(Runnable undo) {
      if (closed) {
        undo.run();
      } else {
        onClose.add(undo);
      }
      return () -> {
        synchronized (this) {
          onClose.remove(undo);
        }
        undo.run();
      };
    }

    private synchronized void close() {
      closed = true;
      onClose.forEach(Runnable::run);
      onClose.clear();
    }
  }

  private final Store table;
  private final RowReader totals;
  private final Map<List<Object>, LiveInstance> open = new HashMap<>();
  private final Set<Handle> handles = new HashSet<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

  /** What {@link #list} gives; null if that has changed. */
  private @Nullable List<LiveInstance> listed;

  private long made;
  private boolean overflowed;

  Instances(Store table, RowReader totals) {
    this.table = table;
    this.totals = totals;
  }

  /** Whether the limit has ever been passed. */
  boolean hasOverflowed() {
    return overflowed;
  }

  /** Opens an instance, or joins the open one with that name and those tags. */
  Handle open(String name, SortedMap<String, String> tags, Object holder) {
    closeCollected();
    int named = open.size() - (open.containsKey(List.of(OTHER, NO_TAGS)) ? 1 : 0);
    boolean fits = named < LIMIT || open.containsKey(List.of(name, tags));
    overflowed |= !fits;
    listed = null;
    LiveInstance instance = fits ? find(name, tags) : find(OTHER, NO_TAGS);
    Handle handle = new Handle(holder, collected, instance);
    handles.add(handle);
    instance.handles++;
    return handle;
  }

  private LiveInstance find(String name, SortedMap<String, String> tags) {
    return open.computeIfAbsent(
        List.of(name, tags), key -> new LiveInstance(++made, name, tags, table, totals));
  }

  void close(Handle handle) {
    LiveInstance instance = handle.instance;
    handle.close();
    if (handles.remove(handle) && --instance.handles == 0) {
      listed = null;
      open.remove(List.of(instance.name, instance.tags));
      instance.close();
    }
  }

  private void closeCollected() {
    for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
      close((Handle) gone);
    }
  }

  /** The open instances, in no order. The table's store has the figures of all others. */
  List<LiveInstance> list() {
    closeCollected();
    if (listed == null) {
      listed = List.copyOf(open.values());
    }
    return listed;
  }

  /** The open instances, in order of name and tags. */
  List<LiveInstance> sorted() {
    return list().stream().sorted(ORDER).toList();
  }
}
