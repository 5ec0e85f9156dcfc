package dev.xstats.cli.analyze;

import dev.xstats.cli.model.BadInputException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Patterns such as {@code com.acme.**} or {@code com.acme.*Parser}; a nested class goes with its
 * outer.
 */
public final class ClassPatterns implements Predicate<String> {
  private static final Pattern PART = Pattern.compile("\\*+|[^*]+");

  private final Map<String, Pattern> matchers = new LinkedHashMap<>();
  private final Set<String> matched = new HashSet<>();

  public ClassPatterns(List<String> patterns) {
    for (String pattern : patterns) {
      if (!pattern.strip().matches("[\\p{javaJavaIdentifierPart}.*]+")) {
        throw new BadInputException(
            "'" + pattern + "' is not a class name with * and **, such as com.acme.**");
      }
      String regex =
          PART.matcher(pattern.strip())
              .results()
              .map(part -> asRegex(part.group()))
              .collect(Collectors.joining());
      matchers.put(pattern, Pattern.compile(regex + "(\\$.*)?"));
    }
  }

  private static String asRegex(String part) {
    return part.equals("*") ? "[^.]*" : part.startsWith("*") ? ".*" : Pattern.quote(part);
  }

  @Override
  public boolean test(String binaryName) {
    boolean any = false;
    for (Map.Entry<String, Pattern> pattern : matchers.entrySet()) {
      if (pattern.getValue().matcher(binaryName).matches()) {
        matched.add(pattern.getKey());
        any = true;
      }
    }
    return any;
  }

  /** Refuses a pattern that has matched nothing, which is likely a slip. */
  public void requireEachMatched(Path input) {
    for (String pattern : matchers.keySet()) {
      if (!matched.contains(pattern)) {
        throw new BadInputException(
            "no class in "
                + input
                + " matches '"
                + pattern
                + "'; a package with those below it is written com.acme.**");
      }
    }
  }
}
