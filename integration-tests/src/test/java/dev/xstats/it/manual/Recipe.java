package dev.xstats.it.manual;

import java.util.List;
import java.util.Optional;

/**
 * A program or script with holes for the examples of one page. It is named {@code PAGE.java} or
 * {@code PAGE.sh}, or {@code PAGE.PART.java} where a page has several. Its marks are comments:
 *
 * <pre>
 * > WORDS             the example that starts so, up to the next hole's start or the block's end
 * > WORDS ... A ... B the same, with A and B for its first two elisions; others are left empty
 * ^ FILE WORDS        the example is too slow for here, and that script runs it
 * = REGEX             a line of the output, with one space between cells, has a match
 * + OPTION            for the JVM of a Java recipe
 * </pre>
 */
record Recipe(String name, String text) {
  static final char HOLE = '>';
  static final char ELSEWHERE = '^';
  static final char EXPECTED = '=';
  static final char JVM_OPTION = '+';

  String page() {
    return name.substring(0, name.indexOf('.'));
  }

  String language() {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  boolean isJava() {
    return language().equals("java");
  }

  /** What follows each mark of a kind. */
  List<String> marks(char kind) {
    return text.lines().flatMap(line -> markOn(line, kind).stream()).toList();
  }

  Optional<String> markOn(String line, char kind) {
    String start = (isJava() ? "//" : "#") + kind + " ";
    String stripped = line.strip();
    return stripped.startsWith(start)
        ? Optional.of(stripped.substring(start.length()))
        : Optional.empty();
  }
}
