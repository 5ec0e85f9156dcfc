package dev.xstats.weaver;

import org.objectweb.asm.tree.ClassNode;

/** A place in the source; the line is 0 in a class that was compiled without line numbers. */
record Position(String file, int line) {
  static Position in(ClassNode type, int line) {
    if (type.sourceFile != null) {
      return new Position(type.sourceFile, line);
    }
    String simple = type.name.substring(type.name.lastIndexOf('/') + 1);
    int nested = simple.indexOf('$', 1);
    return new Position((nested < 0 ? simple : simple.substring(0, nested)) + ".java", line);
  }
}
