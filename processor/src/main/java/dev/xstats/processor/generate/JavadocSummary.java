package dev.xstats.processor.generate;

import dev.xstats.processor.model.DocComment;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The first sentence of a doc comment, as plain text. */
final class JavadocSummary {
  private static final int LONGEST = 1000;
  private static final Pattern PARAGRAPH_END =
      Pattern.compile("(?im)^\\s*@|\\n\\s*\\n|(?<=\\S)\\s*<p>");
  private static final Pattern SENTENCE_END = Pattern.compile("(?<=\\.)\\s");

  /** An inline tag with its text, an HTML tag or comment, or an entity. */
  private static final Pattern MARKUP =
      Pattern.compile(
          "\\{@\\w+\\s*((?:[^{}]|\\{[^{}]*+})*+)}|<[/!]?[a-zA-Z-][^<>]*+>|&(#\\d{1,5}|\\w+);");

  private static final Map<String, String> ENTITIES =
      Map.of("amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'", "nbsp", " ");

  private JavadocSummary() {}

  static String of(DocComment comment) {
    String paragraph = PARAGRAPH_END.split(JavadocText.of(comment, Set.of()), 2)[0];
    String text =
        MARKUP
            .matcher(paragraph.substring(0, Math.min(paragraph.length(), 2 * LONGEST)))
            .replaceAll(markup -> Matcher.quoteReplacement(textOf(markup)));
    String sentence = SENTENCE_END.split(text, 2)[0].replaceAll("\\s+", " ").strip();
    return sentence.length() > LONGEST ? sentence.substring(0, LONGEST) + "..." : sentence;
  }

  private static String textOf(MatchResult markup) {
    String entity = markup.group(2);
    if (entity == null) {
      return markup.group(1) == null ? "" : markup.group(1);
    }
    return entity.startsWith("#")
        ? Character.toString(Integer.parseInt(entity.substring(1)))
        : ENTITIES.getOrDefault(entity, markup.group());
  }
}
