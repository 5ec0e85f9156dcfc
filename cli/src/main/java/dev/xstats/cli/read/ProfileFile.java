package dev.xstats.cli.read;

import dev.xstats.cli.model.ProfileThread;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A profile file, and what its name says.
 *
 * @param prefix the path without the numbers, such as {@code out/profile}
 */
public record ProfileFile(InputFile input, String prefix, ProfileThread thread) {
  private static final Pattern NUMBERS =
      Pattern.compile("[.]([0-9]{1,9})(?:[.]([0-9]{1,9})[.]([0-9]{1,9}))?(?i:[.]gz)?\\z");

  /** Returns null unless the name ends in {@code .NODE.CONTEXT.THREAD} or {@code .NODE}. */
  static @Nullable ProfileFile numbered(Path path) {
    String name = path.toString();
    Matcher numbers = NUMBERS.matcher(name);
    if (!numbers.find()) {
      return null;
    }
    int node = Integer.parseInt(numbers.group(1));
    ProfileThread thread =
        numbers.group(2) == null
            ? ProfileThread.wholeNode(node)
            : new ProfileThread(
                node, Integer.parseInt(numbers.group(2)), Integer.parseInt(numbers.group(3)));
    return new ProfileFile(new InputFile(path), name.substring(0, numbers.start()), thread);
  }

  @Override
  public String toString() {
    return input.toString();
  }
}
