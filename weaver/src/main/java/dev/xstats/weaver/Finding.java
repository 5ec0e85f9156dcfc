package dev.xstats.weaver;

import org.objectweb.asm.tree.MethodNode;

/**
 * Something to tell the user about a class.
 *
 * @param method the name of the method or field that it concerns, or empty for the class
 * @param line a line in that method, or 0
 */
public record Finding(Kind kind, String method, int line, String message) {
  /** What happened. */
  public enum Kind {
    /** A trace call's arguments are evaluated even while it is off. */
    ARGUMENTS_KEPT,
    /** A large method lacks some weaving, so that the JIT still compiles it. */
    KEPT_SMALL,
    /** A method lacks some weaving, or has outgrown the JIT. */
    TOO_LARGE,
    /** The runtime is optional, but a declaration has one of its types. */
    NEEDS_RUNTIME,
    /** The class is not woven, and must not be used as if it were. */
    REFUSED
  }

  static Finding on(MethodNode method, Kind kind, String message) {
    return new Finding(kind, method.name, Code.firstLine(method), message);
  }
}
