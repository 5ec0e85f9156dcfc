package dev.xstats.cli.analyze;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.weaver.Selection;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Patterns such as {@code com.acme.**} or {@code com.acme.*Parser::read*}; a nested class goes with
 * its outer.
 */
public final class MethodPatterns {
  private static final Pattern SHAPE =
      Pattern.compile(
          "([\\p{javaJavaIdentifierPart}.*]+)(?:::([\\p{javaJavaIdentifierPart}*]+|<(?:cl)?init>))?");
  private static final Pattern PART = Pattern.compile("\\*+|[^*]+");

  /** One parsed pattern. If {@code methods} is null, it matches all methods of its classes. */
  private record Rule(String text, Pattern classes, @Nullable Pattern methods) {
    boolean namesOneMethod() {
      return methods != null && !text.substring(text.indexOf("::")).contains("*");
    }
  }

  private final List<Rule> rules;
  private final boolean withTrivial;
  private final Set<Rule> matched = new HashSet<>();

  public MethodPatterns(List<String> patterns, boolean withTrivial) {
    this.rules = patterns.stream().map(MethodPatterns::parse).toList();
    this.withTrivial = withTrivial;
  }

  private static Rule parse(String text) {
    Matcher shape = SHAPE.matcher(text.strip());
    if (!shape.matches()) {
      throw new BadInputException(
          "'"
              + text
              + "' is not a class name with * and **, such as com.acme.** or com.acme.Store::put*");
    }
    return new Rule(
        text,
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

  public Selection selection() {
    return new Selection(this::includesClass, this::includesMethod);
  }

  private List<Rule> rulesFor(String className) {
    return rules.stream().filter(rule -> rule.classes().matcher(className).matches()).toList();
  }

  private boolean includesClass(String className) {
    List<Rule> found = rulesFor(className);
    found.stream().filter(rule -> rule.methods() == null).forEach(matched::add);
    return !found.isEmpty();
  }

  private boolean includesMethod(String className, String name, boolean isTrivial) {
    List<Rule> found =
        rulesFor(className).stream()
            .filter(rule -> rule.methods() == null || rule.methods().matcher(name).matches())
            .toList();
    matched.addAll(found);
    return found.stream().anyMatch(rule -> withTrivial || !isTrivial || rule.namesOneMethod());
  }

  /** Refuses a pattern that has matched nothing, which is likely a typo. */
  public void requireEachMatched(Path input) {
    for (Rule rule : rules) {
      if (!matched.contains(rule)) {
        throw new BadInputException(
            rule.methods() == null
                ? "no class in %s matches '%s'; a package with those below it is written com.acme.**"
                    .formatted(input, rule.text())
                : "no method in %s that can be profiled, and is not yet, matches '%s'"
                    .formatted(input, rule.text()));
      }
    }
  }
}
