package dev.xstats.processor.check;

import dev.xstats.processor.model.Located;
import java.util.Locale;

/** The rules for letters and texts, wherever they are used. */
final class ValueChecks {
  private ValueChecks() {}

  static boolean holdsRows(char category) {
    return category >= 'A' && category <= 'Z' && category != 'N';
  }

  static void checkCategory(Located<Character> category, Problems problems) {
    char letter = category.value();
    if (holdsRows(letter)) {
      return;
    }
    char upper = Character.toUpperCase(letter);
    if (upper == 'N') {
      problems.add(
          category.site(),
          Tag.CATEGORY,
          "Category 'N' switches source lines and holds no rows; use another letter from 'A' to 'Z'");
    } else if (letter >= 'a' && letter <= 'z') {
      problems.add(
          category.site(),
          Tag.CATEGORY,
          "A category is an upper-case letter; write '%c' instead of '%c'",
          upper,
          letter);
    } else {
      problems.add(
          category.site(),
          Tag.CATEGORY,
          "%s is not a category; use a letter from 'A' to 'Z'",
          describe(letter));
    }
  }

  static void checkText(String member, Located<String> located, Problems problems) {
    String text = located.value();
    int unprintable = text.codePoints().filter(ValueChecks::isUnprintable).findFirst().orElse(-1);
    if (text.isBlank()) {
      problems.add(
          located.site(),
          Tag.TEXT,
          "The %s is blank; give the text that reports should show",
          member);
    } else if (unprintable >= 0) {
      problems.add(
          located.site(),
          Tag.TEXT,
          "The %s holds %s, which would break a line of a report; remove it",
          member,
          describe(unprintable));
    } else if (text.length() > Limits.TEXT_LENGTH) {
      problems.add(
          located.site(),
          Tag.LIMIT,
          "The %s has %,d characters and the limit is %,d; shorten it",
          member,
          text.length(),
          Limits.TEXT_LENGTH);
    }
  }

  private static boolean isUnprintable(int codePoint) {
    int type = Character.getType(codePoint);
    return type == Character.CONTROL
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR
        || type == Character.SURROGATE;
  }

  private static String describe(int codePoint) {
    return codePoint >= ' ' && codePoint <= '~'
        ? "'" + (char) codePoint + "'"
        : String.format(Locale.ROOT, "U+%04X", codePoint);
  }
}
