package dev.xstats.processor.generate;

import dev.xstats.processor.model.DocComment;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a row's doc comment mean the same in the generated class as it did in the enum. */
final class JavadocText {
  private static final Pattern INLINE_TAG = Pattern.compile("\\{@(\\w+)");
  private static final Pattern REFERENCE_AND_LABEL =
      Pattern.compile("([^\\s(]*(?:\\([^)]*\\))?)\\s*(.*)", Pattern.DOTALL);
  private static final Pattern SEE_REFERENCE = Pattern.compile("(?m)^(\\s*@see\\s+)([^\"<\\s].*)$");

  /** A backslash that would start a Unicode escape, or spoil the one written after it. */
  private static final Pattern ESCAPING_BACKSLASH = Pattern.compile("\\\\(?=u|[^\\n -~])");

  private JavadocText() {}

  /** The comment's text, in which only links to {@code rowNames} are still links. */
  static String of(DocComment comment, Set<String> rowNames) {
    String text = comment.text().stripTrailing().stripIndent().strip();
    String html =
        comment.isMarkdown() ? escapeHtml(text) : unlinkSeeTags(unlinkInlineTags(text, rowNames));
    return ESCAPING_BACKSLASH.matcher(html).replaceAll("&#92;").replace("*/", "*&#47;");
  }

  private static String escapeHtml(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("@", "&#64;");
  }

  private static String unlinkSeeTags(String text) {
    return SEE_REFERENCE
        .matcher(text)
        .replaceAll(
            see ->
                Matcher.quoteReplacement(
                    see.group(1) + '"' + see.group(2).replace('"', '\'') + '"'));
  }

  /** References were resolved with the enum's members and imports, which the class lacks. */
  private static String unlinkInlineTags(String text, Set<String> rowNames) {
    StringBuilder result = new StringBuilder();
    Matcher tag = INLINE_TAG.matcher(text);
    int copied = 0;
    while (tag.find(copied)) {
      int close = closingBrace(text, tag.end());
      if (close < 0) {
        break;
      }
      result.append(text, copied, tag.start());
      String whole = text.substring(tag.start(), close + 1);
      String body = text.substring(tag.end(), close).strip();
      result.append(
          switch (tag.group(1)) {
            case "link", "linkplain" -> linksToRow(body, rowNames) ? whole : asText(body);
            case "value" -> asText(body);
            default -> whole;
          });
      copied = close + 1;
    }
    return result.append(text, copied, text.length()).toString();
  }

  private static int closingBrace(String text, int from) {
    int depth = 1;
    for (int i = from; i < text.length(); i++) {
      if (text.charAt(i) == '{') {
        depth++;
      } else if (text.charAt(i) == '}' && --depth == 0) {
        return i;
      }
    }
    return -1;
  }

  private static boolean linksToRow(String link, Set<String> rowNames) {
    return link.startsWith("#") && rowNames.contains(link.substring(1).split("\\s", 2)[0]);
  }

  private static String asText(String link) {
    Matcher parts = REFERENCE_AND_LABEL.matcher(link);
    if (parts.matches() && !parts.group(2).isEmpty()) {
      return parts.group(2);
    }
    return "{@code " + link.replaceFirst("^#", "").replace('#', '.') + "}";
  }
}
