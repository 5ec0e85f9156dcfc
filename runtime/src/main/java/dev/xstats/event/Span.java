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

  private Annotation[] annotations = NONE;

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
    int count = annotationCount;
    int index = 0;
    while (index < count && !Objects.equals(annotations[index].key, key)) {
      index++;
    }
    if (index == annotations.length && !grow()) {
      return;
    }
    Annotation annotation = annotations[index];
    if (annotation.key != key) {
      annotation.key = key;
    }
    if (annotation.text != text) {
      annotation.text = text;
    }
    annotation.word = word;
    annotation.type = type;
    annotationCount = index == count ? count + 1 : count;
  }

  private boolean grow() {
    if (annotations.length == MOST_ANNOTATIONS) {
      return false;
    }
    Annotation[] more = Arrays.copyOf(annotations, annotations.length + 1);
    more[annotations.length] = new Annotation();
    VarHandle.releaseFence();
    annotations = more;
    return true;
  }

  /** An annotation, or null past the last. */
  final @Nullable Annotation annotation(int index) {
    Annotation[] all = annotations;
    return index < Math.min(annotationCount, all.length) ? all[index] : null;
  }
}
