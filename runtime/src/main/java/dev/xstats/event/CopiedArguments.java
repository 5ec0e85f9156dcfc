package dev.xstats.event;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Collects the arguments of one message as {@link ArgumentWords}, so that the writer can format
 * them. A platform thread reuses one. It stores no reference for a message, since that would cost
 * the collector's write barrier.
 *
 * <p>If the format or an argument cannot be left to the writer, the arguments are kept as objects
 * instead, and this thread formats them.
 */
public final class CopiedArguments {
  private static final int FIRST_WORDS = 2 * Ring.FEW_WORDS;

  /** As much as the longest message takes, which every ring has room for. */
  private static final int MOST_WORDS = 256;

  private final Pipeline pipeline;

  /** Null for a virtual thread. */
  final @Nullable Producer producer;

  long[] words = new long[FIRST_WORDS];
  int length;
  long types;
  int formatId;
  char category;
  boolean withPosition;

  /** Set from {@link #begin} until the words are in a ring, or refused. */
  boolean isInUse;

  private int count;

  /** A bit for each argument that the format shows by its {@code toString}. */
  private int shownAsText;

  /** Null while the arguments are words. */
  private @Nullable Boxed boxed;

  private record Boxed(String format, List<@Nullable Object> values) {}

  private CopiedArguments(Pipeline pipeline, @Nullable Producer producer) {
    this.pipeline = pipeline;
    this.producer = producer;
  }

  /** Makes one, which a platform thread keeps in place of its last. */
  static CopiedArguments makeFor(Pipeline pipeline, @Nullable Producer producer) {
    CopiedArguments copy = new CopiedArguments(pipeline, producer);
    if (producer != null) {
      producer.arguments = copy;
    }
    return copy;
  }

  CopiedArguments begin(
      char letter, String format, @Nullable ParsedFormat parsed, boolean hasPosition) {
    isInUse = true;
    category = letter;
    withPosition = hasPosition;
    length = 0;
    count = 0;
    types = 0;
    if (parsed == null || !parsed.isDeferrable) {
      startBoxing(format);
    } else {
      formatId = parsed.id;
      shownAsText = parsed.shownAsText;
    }
    return this;
  }

  /**
   * Adds a primitive, and returns this object, or null if the message was dropped.
   *
   * @param word the value, or the bits of a {@code double}
   * @param descriptor its type's letter in a descriptor
   */
  public @Nullable CopiedArguments add(long word, char descriptor) {
    int type = ArgumentWords.typeOf(descriptor);
    return add(type, word, 0) ? this : addBoxed(null, type, word);
  }

  /** Adds a reference, and returns this object, or null if the message was dropped. */
  public @Nullable CopiedArguments add(@Nullable Object value) {
    boolean isAdded = value instanceof String text ? addText(text) : addOther(value);
    return isAdded ? this : addBoxed(value, ArgumentWords.NULL, 0);
  }

  /** Adds an object or, if that is null, a word. */
  private @Nullable CopiedArguments addBoxed(@Nullable Object value, int type, long word) {
    try {
      Boxed kept = boxed != null ? boxed : startBoxing(pipeline.format(formatId));
      kept.values.add(value != null ? value : ArgumentWords.box(type, word));
      return this;
    } catch (Throwable failure) {
      boxed = null;
      isInUse = false;
      pipeline.dropMessage(failure);
      return null;
    }
  }

  private Boxed startBoxing(String format) {
    Boxed kept = new Boxed(format, new ArrayList<>());
    Collections.addAll(kept.values, ArgumentWords.values(types, words, 0));
    // So that no further word is taken.
    count = ArgumentWords.MOST_ARGUMENTS;
    boxed = kept;
    return kept;
  }

  /** Whether the writer is to format the message. */
  boolean isDeferred() {
    return boxed == null;
  }

  /** Traces the message; the file is null where the probe does not know its own. */
  public void trace(@Nullable String file, int line) {
    if (isDeferred()) {
      pipeline.putCopy(this, file, line);
    } else {
      formatAndTrace(Objects.requireNonNull(boxed), file, line);
    }
  }

  private void formatAndTrace(Boxed kept, @Nullable String file, int line) {
    boxed = null;
    isInUse = false;
    try {
      pipeline.putFormatted(category, kept.format, kept.values.toArray(), withPosition, file, line);
    } catch (OutOfMemoryError full) {
      pipeline.dropMessage(full);
    }
  }

  private boolean add(int type, long word, int moreWords) {
    int end = length + 1 + moreWords;
    if (count == ArgumentWords.MOST_ARGUMENTS || (end > words.length && !grow(end))) {
      return false;
    }
    words[length] = word;
    length = end;
    types |= (long) type << (ArgumentWords.TYPE_BITS * count++);
    return true;
  }

  private boolean grow(int needed) {
    if (needed > MOST_WORDS) {
      return false;
    }
    try {
      words = Arrays.copyOf(words, Math.min(MOST_WORDS, 2 * needed));
      return true;
    } catch (OutOfMemoryError full) {
      return false;
    }
  }

  private boolean addText(String text) {
    int start = length + 1;
    if (!add(ArgumentWords.STRING, text.length(), EventRecords.textWords(text.length()))) {
      return false;
    }
    EventRecords.putText(words, -1, start, text);
    return true;
  }

  private boolean addOther(@Nullable Object value) {
    if (value == null) {
      return add(ArgumentWords.NULL, 0, 0);
    } else if (value instanceof Enum<?> constant) {
      return (shownAsText >>> count & 1) != 0
          && EnumNames.showsItsName(constant)
          && addText(constant.name());
    } else if (value instanceof Integer number) {
      return add(ArgumentWords.INT, number, 0);
    } else if (value instanceof Long number) {
      return add(ArgumentWords.LONG, number, 0);
    } else if (value instanceof Double number) {
      return add(ArgumentWords.DOUBLE, Double.doubleToRawLongBits(number), 0);
    }
    return false;
  }
}
