package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.ThreadProfile;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads TAU profiles of every variant. A report needs the names of all files before it can print
 * the first, so it reads each twice rather than hold them all; a file's notices are given once.
 */
public final class ProfileReader {
  private static final String FIRST_LINE =
      "a TAU profile in UTF-8, such as '9 templated_functions'";

  private final ProfileLines lines = new ProfileLines();
  private final @Nullable ProfileMetadata metadataReader;
  private final Notices notices;
  private final StaticProfileParser staticParser;
  private final Set<ProfileFile> seen = new HashSet<>();
  private final Map<ProfileFile, ThreadProfile> fromPipes = new HashMap<>();

  /** Makes a reader. The metadata can take as long to read as all the rest, so it is optional. */
  public ProfileReader(boolean withMetadata, Notices notices) {
    this.metadataReader = withMetadata ? new ProfileMetadata() : null;
    this.notices = notices;
    this.staticParser = new StaticProfileParser(lines, notices);
  }

  /**
   * Reads one file whole.
   *
   * @param progress is told the size of each batch of stored bytes
   * @throws BadInputException at the first line that cannot be read
   */
  public ThreadProfile read(ProfileFile file, LongConsumer progress) {
    ThreadProfile profile = fromPipes.get(file);
    if (profile == null) {
      Notices once = seen.add(file) ? notices : message -> {};
      profile = lines.parse(file.input(), progress, once, () -> parse(file, once));
      if (!Files.isRegularFile(file.input().path())) {
        fromPipes.put(file, profile);
      }
    }
    return profile;
  }

  private ThreadProfile parse(ProfileFile file, Notices once) {
    if (!lines.next()) {
      throw lines.failure("the file is empty");
    }
    long count = lines.count(FIRST_LINE);
    return lines.hasField()
        ? new ProfileParser(lines, metadataReader, once).parse(file.thread(), count)
        : staticParser.parse(file, count);
  }
}
