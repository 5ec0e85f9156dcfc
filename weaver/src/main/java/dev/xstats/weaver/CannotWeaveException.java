package dev.xstats.weaver;

import org.objectweb.asm.tree.MethodNode;

/** Ends the weaving of a class that cannot be woven. */
final class CannotWeaveException extends Exception {
  private static final long serialVersionUID = 1;

  private final transient Finding finding;

  CannotWeaveException(MethodNode method, String message) {
    super(message);
    finding = Finding.on(method, Finding.Kind.REFUSED, message);
  }

  Finding finding() {
    return finding;
  }
}
