package dev.xstats.event;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a thread keeps of a call or a task while it is open. The object serves one after another.
 * Only that thread changes it; another may read it, and then see a mixture of two.
 */
public class Span {
  /** How many keys a span takes. Later ones are left out. */
  static final int MOST_ANNOTATIONS = 16;

  private static final Annotation[] NONE = {};

  /** The clock's reading at its start. */
  public long start;

  /** How many annotations it has; a start sets this to 0. */
  public int annotationCount;

  /** The timeline that was given its start at once, and is owed its end; otherwise 0. */
  int begunOn;

  private Annotation[] annotations = NONE;

  /** The first of those, whose key is nearly always that of the span before. */
  private @Nullable Annotation first;

  /** A key and its value, as they were given. Nothing is copied unless the span is kept. */
  static final class Annotation {
    @Nullable String key;
    @Nullable String text;
    long word;
    char type;
  }

  /**
   * Sets a key's value.
   *
   * @param type a primitive's letter in a descriptor, or {@code L} for the text
   * @param word the primitive; for a {@code float} or {@code double}, the bits of the latter
   */
  @SuppressWarnings("ReferenceEquality") // It only spares the collector's write barrier.
  public final void annotate(@Nullable String key, char type, long word, @Nullable String text) {
    Annotation annotation = first;
    if (annotation == null || annotation.key != key) {
      annotation = find(key);
      if (annotation == null) {
        return;
      }
    } else if (annotationCount == 0) {
      annotationCount = 1;
    }
    if (annotation.text != text) {
      annotation.text = text;
    }
    annotation.word = word;
    annotation.type = type;
  }

  /** A key's annotation, which is added if need be; null if there is no room. */
  @SuppressWarnings("ReferenceEquality")
  private @Nullable Annotation find(@Nullable String key) {
    int count = annotationCount;
    int index = 0;
    while (index < count && !Objects.equals(annotations[index].key, key)) {
      index++;
    }
    if (index == annotations.length && !grow()) {
      return null;
    }
    Annotation annotation = annotations[index];
    if (annotation.key != key) {
      annotation.key = key;
    }
    annotationCount = index == count ? count + 1 : count;
    return annotation;
  }

  private boolean grow() {
    if (annotations.length == MOST_ANNOTATIONS) {
      return false;
    }
    Annotation[] more = Arrays.copyOf(annotations, annotations.length + 1);
    more[annotations.length] = new Annotation();
    VarHandle.releaseFence();
    annotations = more;
    first = more[0];
    return true;
  }

  /** An annotation, or null past the last. */
  final @Nullable Annotation annotation(int index) {
    Annotation[] all = annotations;
    return index < Math.min(annotationCount, all.length) ? all[index] : null;
  }
}
