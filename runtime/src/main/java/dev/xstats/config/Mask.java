package dev.xstats.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/**
 * A parsed mask such as {@code GP;Net=^X;com.acme.*=none}: letters for every table, then letters
 * for the tables that a scope names. The processor bundles this class, so that a mask means the
 * same at compile time and at run time.
 */
public final class Mask {
  /** Every letter of every table. */
  public static final Mask ALL = new Mask(Letters.ALL, List.of());

  /** No letter of any table. */
  public static final Mask NONE = new Mask(Letters.NONE, List.of());

  /** What a mask may be, for messages. */
  public static final String SYNTAX =
      "letters (GP), a complement (^X), all or none, then any scopes (;Net=^X;com.acme.*=none)";

  private static final Pattern IGNORED = Pattern.compile("[\\s,]+");
  private static final Pattern LETTERS = Pattern.compile("\\^?[a-z]*");
  private static final Pattern SCOPE_NAME =
      Pattern.compile(
          "\\p{javaJavaIdentifierStart}[\\p{javaJavaIdentifierPart}.]*(?<!\\.)(\\.\\*)?");

  private final int unscoped;
  private final List<Scope> scopes;

  private Mask(int unscoped, List<Scope> scopes) {
    this.unscoped = unscoped;
    this.scopes = scopes;
  }

  /**
   * Parses a mask. One that starts with a scope leaves all other tables off.
   *
   * @throws IllegalArgumentException with a message that names the bad part and what is allowed
   */
  public static Mask parse(String text) {
    String[] parts = IGNORED.matcher(text).replaceAll("").split(";", -1);
    int unscoped = Letters.NONE;
    List<Scope> scopes = new ArrayList<>();
    for (int i = 0; i < parts.length; i++) {
      String part = parts[i];
      int equals = part.indexOf('=');
      if (equals >= 0) {
        String name = part.substring(0, equals);
        if (!SCOPE_NAME.matcher(name).matches()) {
          throw bad(name, "is not a table or package name");
        }
        scopes.add(new Scope(name, parseLetters(part.substring(equals + 1))));
      } else if (i == 0) {
        unscoped = parseLetters(part);
      } else if (!part.isEmpty()) {
        throw bad(part, "follows a ';' but has no '='");
      }
    }
    return new Mask(unscoped, List.copyOf(scopes));
  }

  private static int parseLetters(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    return switch (lower) {
      case "all", "*" -> Letters.ALL;
      case "none", "off", "" -> Letters.NONE;
      default -> {
        if (!LETTERS.matcher(lower).matches()) {
          throw bad(text, "is not a list of letters");
        }
        int named = Letters.of(lower);
        yield (lower.startsWith("^") ? Letters.ALL & ~named : named) | Letters.UNMASKED;
      }
    };
  }

  private static IllegalArgumentException bad(String part, String problem) {
    return new IllegalArgumentException("'" + part + "' " + problem + "; a mask is " + SYNTAX);
  }

  /** The letters for whatever no scope names. Only {@code none} leaves {@code U} out. */
  public int letters() {
    return unscoped;
  }

  /**
   * The letters for one table: those of the scope with its qualified name, else its simple name,
   * else the longest package that holds it, else {@link #letters()}. Of equals the last wins.
   */
  public int lettersFor(String qualifiedName) {
    int letters = unscoped;
    int best = 1;
    for (Scope scope : scopes) {
      int specificity = scope.specificityFor(qualifiedName);
      if (specificity >= best) {
        best = specificity;
        letters = scope.letters();
      }
    }
    return letters;
  }

  /** The letters that are on for at least some tables. */
  public int lettersOfAnyScope() {
    int letters = unscoped;
    for (Scope scope : scopes) {
      letters |= scope.letters();
    }
    return letters;
  }

  /** The mask with every letter written out, as GASNet's banners have it. */
  public String spelledOut() {
    return format(Mask::spellOut);
  }

  /** The shortest text that parses to the same run-time mask. */
  @Override
  public String toString() {
    return format(Mask::abbreviate);
  }

  private String format(IntFunction<String> style) {
    StringBuilder text = new StringBuilder(style.apply(unscoped));
    for (Scope scope : scopes) {
      text.append(';').append(scope.name()).append('=').append(style.apply(scope.letters()));
    }
    return text.toString();
  }

  private static String spellOut(int letters) {
    String on = Letters.format(letters);
    return on.isEmpty() ? "none" : on;
  }

  private static String abbreviate(int letters) {
    String off = Letters.format(~letters);
    if (off.isEmpty()) {
      return "all";
    }
    return off.length() < Letters.format(letters).length() ? "^" + off : spellOut(letters);
  }

  private record Scope(String name, int letters) {
    /** Higher is more specific; 0 if this scope does not name the table. */
    int specificityFor(String table) {
      if (name.equalsIgnoreCase(table)) {
        return Integer.MAX_VALUE;
      }
      if (name.equalsIgnoreCase(table.substring(table.lastIndexOf('.') + 1))) {
        return Integer.MAX_VALUE - 1;
      }
      String prefix = name.endsWith("*") ? name.substring(0, name.length() - 1) : name + ".";
      return table.regionMatches(true, 0, prefix, 0, prefix.length()) ? prefix.length() : 0;
    }
  }
}
