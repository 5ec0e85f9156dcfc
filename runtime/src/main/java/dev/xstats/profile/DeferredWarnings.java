package dev.xstats.profile;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.text.Messages;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first of each kind of thing that went wrong in a probe. The warnings wait for the next dump:
 * a probe may have no stack left, and the wait for stderr would be part of its profile.
 */
final class DeferredWarnings {
  private static final int MISUSE = 0;
  private static final int PATHS = 1;
  private static final int OPEN_CALLS = 2;
  private static final int REGIONS = 3;
  private static final int EVENTS = 4;
  private static final int NOT_FINITE = 5;
  private static final int GROUP = 6;
  private static final int KINDS = 7;

  /** Threads that race each store a whole message, and any of them will do. */
  private final @Nullable String[] messages = new String[KINDS];

  @GuardedBy("this")
  private final boolean[] taken = new boolean[KINDS];

  private static String quote(RegionName region) {
    return quote(region.name());
  }

  private static String quote(String name) {
    return "'" + Messages.truncate(name) + "'";
  }

  void closedOutOfOrder(RegionName outer, RegionName inner) {
    if (messages[MISUSE] == null) {
      messages[MISUSE] =
          "region "
              + quote(outer)
              + " was closed while "
              + quote(inner)
              + " was open inside it; the profile closes both there";
    }
  }

  void notOpen(RegionName region) {
    if (messages[MISUSE] == null) {
      messages[MISUSE] =
          "region "
              + quote(region)
              + " was ended on a thread where it was not open; that is ignored";
    }
  }

  void closedElsewhere(RegionName region) {
    if (messages[MISUSE] == null) {
      messages[MISUSE] =
          "region "
              + quote(region)
              + " was closed by a thread that did not open it; that is ignored";
    }
  }

  void neverClosed(RegionName region, String thread) {
    if (messages[MISUSE] == null) {
      messages[MISUSE] =
          "thread "
              + quote(thread)
              + " ended with region "
              + quote(region)
              + " open; it counts up to the thread's last entry or exit";
    }
  }

  void tooManyPaths(String thread) {
    if (messages[PATHS] == null) {
      messages[PATHS] =
          "thread "
              + quote(thread)
              + " has over "
              + CallPaths.MOST
              + " call paths; later ones count only in the flat rows. A lower XSTATS_PROFILEDEPTH"
              + " gives fewer";
    }
  }

  void groupIsFull(String group) {
    if (messages[GROUP] == null) {
      messages[GROUP] =
          "the "
              + group
              + " together have over "
              + CallPaths.MOST
              + " call paths or "
              + UserEvents.MOST
              + " user events; later paths count only in the flat rows, and later events are left"
              + " out";
    }
  }

  void tooManyOpen(RegionName region) {
    if (messages[OPEN_CALLS] == null) {
      messages[OPEN_CALLS] =
          "region "
              + quote(region)
              + " was entered inside "
              + CallStack.MOST_OPEN
              + " open calls; such calls are counted, but their time goes to their caller";
    }
  }

  void tooManyRegions(RegionName region) {
    if (messages[REGIONS] == null) {
      messages[REGIONS] =
          RegionNames.MOST
              + " regions have been called; "
              + quote(region)
              + " and later ones share a row";
    }
  }

  void tooManyEvents(String name) {
    if (messages[EVENTS] == null) {
      messages[EVENTS] =
          "a thread has "
              + UserEvents.MOST
              + " user events; "
              + quote(name)
              + " and later names are left out";
    }
  }

  void notFinite(String name) {
    if (messages[NOT_FINITE] == null) {
      messages[NOT_FINITE] =
          "user event " + quote(name) + " was given NaN or an infinity; such samples are ignored";
    }
  }

  /** The messages that have not been taken before. */
  synchronized List<String> take() {
    List<String> fresh = new ArrayList<>();
    for (int kind = 0; kind < KINDS; kind++) {
      String message = messages[kind];
      if (message != null && !taken[kind]) {
        taken[kind] = true;
        fresh.add(message);
      }
    }
    return fresh;
  }
}
