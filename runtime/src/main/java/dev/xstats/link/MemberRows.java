package dev.xstats.link;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** The last rows of a table, which are declared on the members of a class. */
final class MemberRows {
  /** The private method that the weaver adds to such a class. */
  private static final String MARK = "xstats$woven";

  private final boolean woven;
  private final int[] unstopped;

  /** Looks at the class now, since later that could mean loading it under one of our locks. */
  MemberRows(MethodHandles.Lookup lookup, String owner, int[] unstopped) {
    this.woven = isWoven(lookup, owner);
    this.unstopped = unstopped;
  }

  /** Neither initialises the class nor loads the types of its members, as reflection would. */
  private static boolean isWoven(MethodHandles.Lookup lookup, String owner) {
    try {
      Class<?> type = Class.forName(owner, false, lookup.lookupClass().getClassLoader());
      MethodHandles.privateLookupIn(type, lookup)
          .findStatic(type, MARK, MethodType.methodType(void.class));
      return true;
    } catch (NoSuchMethodException e) {
      return false;
    } catch (ReflectiveOperationException | LinkageError | SecurityException cannotTell) {
      return true; // As when an obfuscator has renamed the class.
    }
  }

  /** Whether the row that is this far from the end, counting from 1, is never recorded. */
  boolean lacksWeaving(int fromEnd) {
    return !woven && fromEnd <= unstopped.length;
  }

  int[] unstopped() {
    return unstopped;
  }
}
