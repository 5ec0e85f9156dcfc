package dev.xstats.weaver;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Patterns such as {@code com.acme.**} or {@code com.acme.*Parser::read*}; a nested class goes with
 * its outer. Any thread may use them.
 */
public final class MethodPatterns {
  private static final Pattern SHAPE =
      Pattern.compile(
          "([\\p{javaJavaIdentifierPart}.*]+)(?:::([\\p{javaJavaIdentifierPart}*]+|<(?:cl)?init>))?");
  private static final Pattern PART = Pattern.compile("\\*+|[^*]+");

  /** One parsed pattern. If {@code methods} is null, it matches all methods of its classes. */
  private record Rule(String text, Pattern classes, @Nullable Pattern methods) {
    /** What comes before any wildcard or method. */
    String stem() {
      return text.split("[*:]", -1)[0];
    }

    boolean namesOneMethod() {
      return methods != null && !text.substring(text.indexOf("::")).contains("*");
    }
  }

  private final List<Rule> rules;
  private final boolean withTrivial;
  private final Set<Rule> matched = ConcurrentHashMap.newKeySet();

  /** The names of the methods that a pattern for methods has been tried on in vain. */
  private final Set<String> otherMethods = ConcurrentHashMap.newKeySet();

  /**
   * Parses patterns.
   *
   * @throws IllegalArgumentException if one is not well formed
   */
  public MethodPatterns(List<String> patterns, boolean withTrivial) {
    this.rules = patterns.stream().map(MethodPatterns::parse).toList();
    this.withTrivial = withTrivial;
  }

  private static Rule parse(String text) {
    Matcher shape = SHAPE.matcher(text.strip());
    if (!shape.matches()) {
      throw new IllegalArgumentException(
          "'"
              + text
              + "' is not a class name with * and **, such as com.acme.** or com.acme.Store::put*");
    }
    return new Rule(
        text.strip(),
        Pattern.compile(asRegex(shape.group(1)) + "(\\$.*)?"),
        shape.group(2) == null ? null : Pattern.compile(asRegex(shape.group(2))));
  }

  private static String asRegex(String pattern) {
    return PART.matcher(pattern)
        .results()
        .map(part -> part.group())
        .map(part -> part.equals("*") ? "[^.]*" : part.startsWith("*") ? ".*" : Pattern.quote(part))
        .collect(Collectors.joining());
  }

  /**
   * Parses patterns with commas between, for classes as a JVM loads them.
   *
   * @throws IllegalArgumentException if one is not well formed, or is for the JDK's own classes
   */
  public static MethodPatterns forAgent(String list) {
    MethodPatterns patterns = new MethodPatterns(List.of(list.split(",", -1)), false);
    for (Rule rule : patterns.rules) {
      if (isOfJdk(rule.stem())) {
        throw new IllegalArgumentException(
            "'" + rule.text() + "' names classes of the JDK, which XStats itself runs on");
      }
    }
    return patterns;
  }

  private static boolean isOfJdk(String stem) {
    String inPackage = stem.substring(0, Math.max(stem.lastIndexOf('.'), 0));
    return stem.matches("(java|jdk|sun)\\..*")
        || ModuleLayer.boot().modules().stream()
            .filter(module -> module.getName().matches("(java|jdk)\\..*"))
            .anyMatch(module -> module.getPackages().contains(inPackage));
  }

  /** What the weaver is to profile. */
  public Selection selection() {
    return new Selection(this::includesClass, this::includesMethod);
  }

  private List<Rule> rulesFor(String className) {
    return rules.stream().filter(rule -> rule.classes().matcher(className).matches()).toList();
  }

  /** Whether a class, by its binary name, may have a method that matches. */
  private boolean includesClass(String className) {
    boolean any = false;
    for (Rule rule : rules) {
      if (rule.classes().matcher(className).matches()) {
        any = true;
        if (rule.methods() == null) {
          matched.add(rule);
        }
      }
    }
    return any;
  }

  private boolean includesMethod(String className, String name, boolean isTrivial) {
    List<Rule> found =
        rulesFor(className).stream()
            .filter(rule -> rule.methods() == null || rule.methods().matcher(name).matches())
            .toList();
    matched.addAll(found);
    if (found.isEmpty()) {
      otherMethods.add(name);
    }
    return found.stream().anyMatch(rule -> withTrivial || !isTrivial || rule.namesOneMethod());
  }

  /**
   * A message for each pattern that has matched nothing, which is likely a typo.
   *
   * @param classNames those that exist, of which it gives the nearest
   * @param where such as "in app.jar"
   */
  public List<String> mismatches(Collection<String> classNames, String where) {
    return rules.stream()
        .filter(rule -> !matched.contains(rule))
        .map(rule -> describeMismatch(rule, classNames, where))
        .toList();
  }

  private String describeMismatch(Rule rule, Collection<String> classNames, String where) {
    String[] parts = rule.text().split("::", -1);
    if (parts.length > 1 && classNames.stream().anyMatch(rule.classes().asMatchPredicate())) {
      return "no method %s that can be profiled, and is not yet, matches '%s'%s"
          .formatted(where, rule.text(), Spelling.nearest(parts[1], otherMethods.stream()));
    }
    int depth = parts[0].replaceFirst("\\.\\*+$", "").split("\\.", -1).length;
    Stream<String> candidates = classNames.stream().map(name -> asPattern(name, depth));
    return "no class %s matches '%s'%s; a package with those below it is written com.acme.**"
        .formatted(where, rule.text(), Spelling.nearest(parts[0], candidates));
  }

  /** The pattern of so many parts that matches a class. */
  private static String asPattern(String className, int depth) {
    List<String> parts = List.of(className.replaceFirst("\\$.*", "").split("\\.", -1));
    return parts.size() <= depth
        ? String.join(".", parts)
        : String.join(".", parts.subList(0, depth)) + ".**";
  }
}
