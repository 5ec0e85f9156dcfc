package dev.xstats.text;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * Masks values whose names look secret, before any output sees them. In doubt it masks too much. It
 * uses no regular expression, as it runs at start-up.
 */
public final class Secrets {
  private static final String MASK = "***";

  /** These make a name secret wherever they stand in it. */
  private static final String SECRET_PARTS =
      "password passwd passphrase pwd secret credential authorization cookie apikey accesskey"
          + " privatekey storepass keypass";

  /** These do so only as whole words, which leaves "keys" and "passes" readable. */
  private static final String SECRET_WORDS = " key pass pw auth jwt sig signature creds ";

  /** A name that ends in one of these describes a secret, and does not hold it. */
  private static final String HARMLESS_LAST_WORDS =
      " count size length bytes bits range space type mode file path dir timeout ttl enabled ";

  private Secrets() {}

  /** The arguments of a command with a space between them, and their secrets masked. */
  public static String maskArguments(List<String> arguments) {
    StringJoiner masked = new StringJoiner(" ");
    boolean followsSecretOption = false;
    for (String argument : arguments) {
      masked.add(followsSecretOption && !argument.startsWith("--") ? MASK : maskWithin(argument));
      followsSecretOption =
          argument.startsWith("-")
              && startOfName(argument, argument.length()) == 0
              && isSecretName(argument);
    }
    return masked.toString();
  }

  /** A setting's value as it may be shown. */
  public static String maskValue(String name, String value) {
    return isSecretName(name) ? MASK : maskWithin(value);
  }

  /** Whether a parameter's name says that it holds a secret. In code, a key seldom is one. */
  public static boolean isSecretParameter(String name) {
    return isSecretName(name, " pass pw auth jwt creds ");
  }

  private static boolean isSecretName(String name) {
    return isSecretName(name, SECRET_WORDS);
  }

  private static boolean isSecretName(String name, String secretWords) {
    String words = words(name);
    String lastWord = words.substring(words.lastIndexOf(' ', words.length() - 2) + 1);
    if (words.isBlank() || HARMLESS_LAST_WORDS.contains(" " + lastWord)) {
      return false;
    }
    String lower = name.toLowerCase(Locale.ROOT);
    for (String part : SECRET_PARTS.split(" ", -1)) {
      if (lower.contains(part)) {
        return true;
      }
    }
    for (String word : words.strip().split(" ", -1)) {
      if (secretWords.contains(" " + word + " ") || word.endsWith("token")) {
        return true;
      }
    }
    return false;
  }

  /** A name's words in lower case, each with a space after it: "-DapiKey2" gives "api key ". */
  private static String words(String name) {
    StringBuilder words = new StringBuilder();
    char last = ' ';
    for (int at = name.startsWith("-D") ? 2 : 0; at <= name.length(); at++) {
      char c = at < name.length() && Character.isLetter(name.charAt(at)) ? name.charAt(at) : ' ';
      boolean isNextLower = at + 1 < name.length() && Character.isLowerCase(name.charAt(at + 1));
      boolean startsWord = Character.isUpperCase(c) && (Character.isLowerCase(last) || isNextLower);
      if (last != ' ' && (c == ' ' || startsWord)) {
        words.append(' ');
      }
      if (c != ' ') {
        words.append(Character.toLowerCase(c));
      }
      last = c;
    }
    return words.toString();
  }

  /** Masks the named values and the credentials of URLs within one argument or value. */
  private static String maskWithin(String text) {
    StringBuilder masked = new StringBuilder();
    int copied = 0;
    for (int at = 0; at < text.length(); at++) {
      int start = at + 1;
      int end = start;
      if (text.startsWith("://", at)) {
        start = at + "://".length();
        end = endOfUserInfo(text, start);
      } else if (text.startsWith("jdbc:oracle:", at)) {
        // Its form is jdbc:oracle:thin:user/password@host.
        start = text.indexOf(':', at + "jdbc:oracle:".length()) + 1;
        end = start > 0 ? text.lastIndexOf('@') : 0;
      } else if ("=:, ".indexOf(text.charAt(at)) >= 0) {
        int name = startOfSecretName(text, at);
        while (name >= 0 && start < text.length() && " =".indexOf(text.charAt(start)) >= 0) {
          start++;
        }
        end = name >= 0 ? endOfValue(text, name, start) : start;
      }
      if (end > start) {
        masked.append(text, copied, start).append(MASK);
        copied = end;
        at = end - 1;
      }
    }
    return masked.append(text, copied, text.length()).toString();
  }

  /** Where the secret name that a separator follows begins, or -1 if it follows none. */
  private static int startOfSecretName(String text, int separator) {
    int end = separator;
    boolean assigns = text.charAt(separator) == '=' || text.charAt(separator) == ':';
    while (assigns && end > 0 && "\"' ]".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    int start = startOfName(text, end);
    // A space or comma leads to a value only after an option, as in "--password value".
    boolean hasValue =
        assigns || (text.startsWith("-", start) && !text.startsWith(" --", separator));
    return hasValue && isSecretName(text.substring(start, end)) ? start : -1;
  }

  private static int startOfName(String text, int end) {
    int start = end;
    while (start > 0
        && (Character.isLetterOrDigit(text.charAt(start - 1))
            || "._-".indexOf(text.charAt(start - 1)) >= 0)) {
      start--;
    }
    return start;
  }

  /** A parameter of a URL ends at the next one. Any other value may hold anything, to the end. */
  private static int endOfValue(String text, int name, int start) {
    char before = name > 0 ? text.charAt(name - 1) : ' ';
    boolean isQuoted = start < text.length() && "{\"'".indexOf(text.charAt(start)) >= 0;
    int end = -1;
    if (!isQuoted && "?&;".indexOf(before) >= 0) {
      end = text.indexOf(before == ';' ? ';' : '&', start);
    }
    return end >= 0 ? end : text.length();
  }

  /** Where the "user:password" that may follow a URL's "://" ends; -1 if there is none. */
  private static int endOfUserInfo(String text, int start) {
    int hostEnd = start;
    while (hostEnd < text.length() && "/?; ".indexOf(text.charAt(hostEnd)) < 0) {
      hostEnd++;
    }
    String authority = text.substring(start, hostEnd);
    if (authority.contains("@")) {
      return start + authority.lastIndexOf('@');
    }
    // What follows a colon and is no port begins a password that holds one of those characters.
    int colon = authority.lastIndexOf(':');
    for (int at = colon + 1; colon >= 0 && at < authority.length(); at++) {
      if (!Character.isDigit(authority.charAt(at))) {
        return text.lastIndexOf('@');
      }
    }
    return -1;
  }
}
