package dev.xstats.config;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A parsed mask such as {@code GP;Net=^X;com.acme.*=none}: letters for every table, then letters
 * for the tables that a scope names. The processor bundles this class, so that a mask means the
 * same at compile time and at run time.
 */
public final class Mask {
  /** Every letter of every table. */
  public static final Mask ALL = new Mask(MaskTerm.of(Letters.ALL), List.of());

  /** No letter of any table. */
  public static final Mask NONE = new Mask(MaskTerm.of(Letters.NONE), List.of());

  /** What a mask may be, for messages. */
  public static final String SYNTAX =
      "letters (GP), names of categories (@borrow), a complement (^X), all or none, then any scopes (;Net=^X;com.acme.*=none)";

  private static final Pattern SCOPE_NAME =
      Pattern.compile(
          "\\p{javaJavaIdentifierStart}[\\p{javaJavaIdentifierPart}.]*(?<!\\.)(\\.\\*)?");

  private final MaskTerm unscoped;
  private final List<Scope> scopes;
  private volatile boolean hasWarned;

  private Mask(MaskTerm unscoped, List<Scope> scopes) {
    this.unscoped = unscoped;
    this.scopes = scopes;
  }

  /**
   * Parses a mask. One that starts with a scope leaves all other tables off.
   *
   * @throws IllegalArgumentException with a message that names the bad part and what is allowed
   */
  public static Mask parse(String text) {
    String[] parts = text.split(";", -1);
    MaskTerm unscoped = NONE.unscoped;
    List<Scope> scopes = new ArrayList<>();
    for (int i = 0; i < parts.length; i++) {
      String part = parts[i];
      int equals = part.indexOf('=');
      if (equals >= 0) {
        String name = MaskTerm.withoutSeparators(part.substring(0, equals));
        if (!SCOPE_NAME.matcher(name).matches()) {
          throw bad(name, "is not a table or package name");
        }
        scopes.add(new Scope(name, MaskTerm.parse(part.substring(equals + 1))));
      } else if (i == 0) {
        unscoped = MaskTerm.parse(part);
      } else if (!MaskTerm.withoutSeparators(part).isEmpty()) {
        throw bad(MaskTerm.withoutSeparators(part), "follows a ';' but has no '='");
      }
    }
    return new Mask(unscoped, List.copyOf(scopes));
  }

  static IllegalArgumentException bad(String part, String problem) {
    return new IllegalArgumentException("'" + part + "' " + problem + "; a mask is " + SYNTAX);
  }

  /** The letters for whatever no scope names. Only {@code none} leaves {@code U} out. */
  public int letters() {
    return unscoped.letters();
  }

  /** The letters for a class or a table that names no category. */
  public int lettersFor(String qualifiedName) {
    return termFor(qualifiedName).letters();
  }

  /** The letters for a table, given the names of its categories. */
  public int lettersFor(String qualifiedName, Map<Character, String> categories) {
    return termFor(qualifiedName).letters(categories);
  }

  /**
   * The term of the scope with a table's qualified name, else its simple name, else the longest
   * package that holds it, else the one with no scope. Of equals the last wins.
   */
  private MaskTerm termFor(String qualifiedName) {
    MaskTerm term = unscoped;
    int best = 1;
    for (Scope scope : scopes) {
      int specificity = scope.specificityFor(qualifiedName);
      if (specificity >= best) {
        best = specificity;
        term = scope.term();
      }
    }
    return term;
  }

  /** The letters that are on for at least some tables, apart from those given by name. */
  public int lettersOfAnyScope() {
    int letters = unscoped.letters();
    for (Scope scope : scopes) {
      letters |= scope.term().letters();
    }
    return letters;
  }

  /** A warning, once for this mask, if its letters for a table spell the name of a category. */
  public Optional<String> takeWarning(String qualifiedName, Map<Character, String> categories) {
    Optional<String> word =
        hasWarned ? Optional.empty() : termFor(qualifiedName).wordThatSpellsName(categories);
    if (word.isEmpty()) {
      return word;
    }
    hasWarned = true;
    return Optional.of(
        String.format(
            "in a mask, '%s' means the letters %s; for the category of %s with that name, write @%1$s",
            word.get(), Letters.format(Letters.of(word.get())), qualifiedName));
  }

  /** The names after {@code @} in this mask that are not among these names of categories. */
  public List<String> namesOtherThan(Collection<String> categories) {
    List<String> names = new ArrayList<>(unscoped.names());
    scopes.forEach(scope -> names.addAll(scope.term().names()));
    categories.forEach(known -> names.removeIf(name -> MaskTerm.isSameName(name, known)));
    return names;
  }

  /** The mask with every letter written out, as GASNet's banners have it. */
  public String spelledOut() {
    return format(MaskTerm::spelledOut);
  }

  /** The shortest text that parses to the same run-time mask. */
  @Override
  public String toString() {
    return format(MaskTerm::abbreviated);
  }

  private String format(Function<MaskTerm, String> style) {
    StringBuilder text = new StringBuilder(style.apply(unscoped));
    for (Scope scope : scopes) {
      text.append(';').append(scope.name()).append('=').append(style.apply(scope.term()));
    }
    return text.toString();
  }

  private record Scope(String name, MaskTerm term) {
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
