package dev.xstats.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a mask says for one scope, such as {@code GP}, {@code ^X} or {@code G,@borrow}.
 *
 * @param letters those that are on in a table that names no category
 * @param names the categories that it names, without the {@code @}
 * @param isComplement whether those are switched off, not on
 * @param words the letters as they were written
 */
record MaskTerm(int letters, List<String> names, boolean isComplement, List<String> words) {
  private static final Pattern SEPARATORS = Pattern.compile("[\\s,]+");
  private static final Pattern LETTERS = Pattern.compile("\\^?[a-z]*");
  private static final Pattern NAME = Pattern.compile("@([^\\s,@]*)");

  static MaskTerm of(int letters) {
    return new MaskTerm(letters, List.of(), false, List.of());
  }

  static MaskTerm parse(String text) {
    return switch (withoutSeparators(text).toLowerCase(Locale.ROOT)) {
      case "all", "*" -> of(Letters.ALL);
      case "none", "off", "" -> of(Letters.NONE);
      default -> parseList(text);
    };
  }

  private static MaskTerm parseList(String text) {
    List<String> names = new ArrayList<>();
    for (Matcher name = NAME.matcher(text); name.find(); ) {
      if (essenceOf(name.group(1)).isEmpty()) {
        throw Mask.bad(name.group(), "is not the name of a category");
      }
      names.add(name.group(1));
    }
    String rest = NAME.matcher(text).replaceAll(",");
    String lower = withoutSeparators(rest).toLowerCase(Locale.ROOT);
    boolean isComplement = withoutSeparators(text).startsWith("^");
    boolean isKeyword = List.of("all", "none", "off").contains(lower);
    if (!LETTERS.matcher(lower).matches() || isKeyword || lower.startsWith("^") != isComplement) {
      throw Mask.bad(withoutSeparators(text), "is not a list of letters");
    }
    int listed = Letters.of(lower);
    return new MaskTerm(
        (isComplement ? Letters.ALL & ~listed : listed) | Letters.UNMASKED,
        List.copyOf(names),
        isComplement,
        List.of(SEPARATORS.split(rest.replace('^', ','))));
  }

  static String withoutSeparators(String text) {
    return SEPARATORS.matcher(text).replaceAll("");
  }

  /** Only letters and digits count, so {@code @remote-gets} names "Remote gets". */
  static boolean isSameName(String one, String other) {
    return essenceOf(one).equalsIgnoreCase(essenceOf(other));
  }

  private static String essenceOf(String name) {
    return name.replaceAll("[^\\p{L}\\p{N}]", "");
  }

  /** The letters for a table whose categories have these names. */
  int letters(Map<Character, String> categories) {
    int named = Letters.NONE;
    for (String name : names) {
      named |= lettersNamed(name, categories);
    }
    return isComplement ? (letters & ~named) | Letters.UNMASKED : letters | named;
  }

  private static int lettersNamed(String name, Map<Character, String> categories) {
    int letters = Letters.NONE;
    for (Map.Entry<Character, String> category : categories.entrySet()) {
      letters |= isSameName(name, category.getValue()) ? Letters.of(category.getKey()) : 0;
    }
    return letters;
  }

  /** A word that was read as letters, though it is also the name of a category with others. */
  Optional<String> wordThatSpellsName(Map<Character, String> categories) {
    for (String word : words) {
      int named = word.isEmpty() ? Letters.NONE : lettersNamed(word, categories);
      if (named != Letters.NONE && named != Letters.of(word)) {
        return Optional.of(word);
      }
    }
    return Optional.empty();
  }

  String spelledOut() {
    if (!names.isEmpty()) {
      String listed = Letters.format(isComplement ? ~letters : letters);
      return (isComplement ? "^" : "")
          + (listed.isEmpty() ? "@" : listed + ",@")
          + String.join(",@", names);
    }
    String on = Letters.format(letters);
    return on.isEmpty() ? "none" : on;
  }

  String abbreviated() {
    String off = Letters.format(~letters);
    if (!names.isEmpty() || off.length() >= Letters.format(letters).length()) {
      return spelledOut();
    }
    return off.isEmpty() ? "all" : "^" + off;
  }
}
