package dev.xstats.cli.read;

import dev.xstats.cli.model.ProfileThread;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A profile file, and what its name says.
 *
 * @param prefix the path without the numbers, such as {@code out/profile}
 */
public record ProfileFile(InputFile input, String prefix, ProfileThread thread) {
  /** The prefix of the folder for each metric, in a run that has several. */
  static final String METRIC_FOLDER = "MULTI__";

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

  /**
   * The files, and the {@code ftab} and {@code ctab} tables that static profiles have beside them.
   */
  public static List<InputFile> withTables(List<ProfileFile> files) {
    Stream<InputFile> tables =
        files.stream()
            .map(ProfileFile::prefix)
            .distinct()
            .flatMap(
                prefix ->
                    Stream.of("ftab", "ctab")
                        .flatMap(
                            kind ->
                                Stream.ofNullable(StaticProfileParser.tableFile(prefix, kind))));
    return Stream.concat(files.stream().map(ProfileFile::input), tables).toList();
  }

  /** The metric that its folder names, or the empty text. */
  String metricOfFolder() {
    String folder = Inputs.name(input.path().toAbsolutePath().resolveSibling("").normalize());
    return folder.startsWith(METRIC_FOLDER) ? folder.substring(METRIC_FOLDER.length()) : "";
  }

  @Override
  public String toString() {
    return input.toString();
  }
}
