package dev.xstats.link;

import dev.xstats.lifecycle.RegionSwitch;
import dev.xstats.profile.Frame;
import dev.xstats.profile.Profiler;
import dev.xstats.profile.RegionName;
import org.jspecify.annotations.Nullable;

/**
 * What a woven {@code Profiled} method calls; all of it is of level 2. It goes through a synthetic
 * class beside the woven one, which holds the regions as constants:
 *
 * <pre>{@code
 * void solve() {
 *   Object[] token = Profiling.enter(SOLVE);
 *   try {
 *     ...
 *   } finally {
 *     try {
 *       Profiling.exit(token);
 *     } catch (StackOverflowError e) {
 *       if (token != null) token[0] = null;
 *       throw e;
 *     }
 *   }
 * }
 * }</pre>
 */
@SuppressWarnings("exports") // Users need not have JSpecify.
public final class Profiling {
  private Profiling() {}

  /**
   * Declares a region. From a {@code static final} field, the JIT folds the test of its mask.
   *
   * @param scope the class as masks name it: qualified, with dots, and nested classes after a dot
   * @param category its letter
   * @param name its row; regions with one name are one row
   */
  public static Object region(String scope, char category, String name) {
    return RegionSwitch.of(scope, new RegionName(category, name));
  }

  /**
   * Starts a call of a region on this thread. If this throws a {@link StackOverflowError}, no call
   * was started.
   *
   * @param region from {@link #region}
   * @return the token for {@link #exit}, which is null if the region is masked off
   */
  public static @Nullable Object @Nullable [] enter(Object region) {
    RegionSwitch declared = (RegionSwitch) region;
    return declared.isOn() ? open(declared) : null;
  }

  private static @Nullable Object @Nullable [] open(RegionSwitch region) {
    Frame frame = Profiler.enter(region.name(), null);
    return frame == null ? null : frame.token;
  }

  /**
   * Ends the call, whatever the mask says by now, and any that are still open inside it. Call it
   * once for each token, on the thread that entered. Null does nothing.
   *
   * <p>If this throws {@link StackOverflowError}, store null in element 0 of the token, which needs
   * no stack, and do not call again. The thread's next entry or exit then ends the call, and a dump
   * before that takes it as ended. The token has no other use.
   */
  public static void exit(@Nullable Object @Nullable [] token) {
    if (token != null) {
      Frame.exit(token);
    }
  }

  /**
   * Level 3: puts an argument on the call of a token. Of references it takes only strings, enums
   * and boxed integers, and calls none of the program's code.
   *
   * @param type the argument's letter in a descriptor, and {@code L} for any reference
   * @param word a primitive; for a {@code float} or {@code double}, the bits of the latter
   */
  public static void argument(
      @Nullable Object @Nullable [] token,
      String name,
      char type,
      long word,
      @Nullable Object reference) {
    if (token == null || !(token[0] instanceof Frame call)) {
      return;
    }
    if (type != 'L') {
      call.annotate(name, type, word, null);
    } else if (reference instanceof String text) {
      call.annotate(name, type, 0, text);
    } else if (reference instanceof Enum<?> constant) {
      call.annotate(name, type, 0, constant.name());
    } else if (reference instanceof Long || reference instanceof Integer) {
      call.annotate(name, 'J', ((Number) reference).longValue(), null);
    }
  }
}
