package dev.xstats.event;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Collects the arguments of one message as {@link ArgumentWords}, so that the writer can format
 * them. A platform thread reuses one. It stores no reference for a message, since that would cost
 * the collector's write barrier.
 *
 * <p>Woven code holds it as a <em>handle</em>: an array whose one element is this object. That goes
 * through the methods that take a message's {@code Object[]}, so generated code needs no others. A
 * null handle means that the caller must pass the real arguments.
 */
public final class CopiedArguments {
  private static final int FIRST_WORDS = 2 * Ring.FEW_WORDS;

  /** As much as the longest message takes, which every ring has room for. */
  private static final int MOST_WORDS = 256;

  /** The handle of a message that was dropped, and counted, before it had arguments. */
  static final Object[] DROPPED = {new CopiedArguments(null)};

  private final Object[] handle = {this};

  /** Null for a virtual thread. */
  final @Nullable Producer producer;

  long[] words = new long[FIRST_WORDS];
  int length;
  long types;
  int formatId;

  /** Set from {@link #begin} until the words are in a ring, or refused. */
  boolean isInUse;

  private int count;

  /** A bit for each argument that the format shows by its {@code toString}. */
  private int shownAsText;

  private CopiedArguments(@Nullable Producer producer) {
    this.producer = producer;
  }

  /** Makes one, which a platform thread keeps in place of its last. */
  static CopiedArguments makeFor(@Nullable Producer producer) {
    CopiedArguments copy = new CopiedArguments(producer);
    if (producer != null) {
      producer.arguments = copy;
    }
    return copy;
  }

  Object[] begin(ParsedFormat format) {
    isInUse = true;
    formatId = format.id;
    shownAsText = format.shownAsText;
    length = 0;
    count = 0;
    types = 0;
    return handle;
  }

  /** What a handle stands for; null for an ordinary array of arguments. */
  static @Nullable CopiedArguments of(@Nullable Object @Nullable [] args) {
    return args != null && args.length == 1 && args[0] instanceof CopiedArguments copy
        ? copy
        : null;
  }

  /**
   * Adds a primitive, and returns the handle or null.
   *
   * @param word the value, or the bits of a {@code double}
   * @param descriptor its type's letter in a descriptor
   */
  public static Object @Nullable [] add(Object @Nullable [] handle, long word, char descriptor) {
    if (handle == null || handle == DROPPED) {
      return handle;
    }
    CopiedArguments copy = (CopiedArguments) handle[0];
    return copy.add(ArgumentWords.typeOf(descriptor), word, 0) ? handle : copy.refuse();
  }

  /** Adds a reference, and returns the handle or null. */
  public static Object @Nullable [] add(Object @Nullable [] handle, @Nullable Object value) {
    if (handle == null || handle == DROPPED) {
      return handle;
    }
    CopiedArguments copy = (CopiedArguments) handle[0];
    boolean isAdded = value instanceof String text ? copy.addText(text) : copy.addOther(value);
    return isAdded ? handle : copy.refuse();
  }

  private Object @Nullable [] refuse() {
    isInUse = false;
    return null;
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
