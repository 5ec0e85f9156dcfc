package dev.xstats.it.support;

import java.nio.file.Path;
import java.util.regex.Pattern;

/** Reads figures out of a profile's files. */
public final class Profiles {
  private Profiles() {}

  /** The calls of a region, on all threads, in all the profiles under a folder. */
  public static long calls(Path folder, String region) {
    Pattern row = Pattern.compile("(?m)^\"" + Pattern.quote(region) + " ?\" (\\d+) ");
    return new Project(folder)
        .contents("").entrySet().stream()
            .filter(file -> file.getKey().matches("(.*/)?profile\\.\\d.*"))
            .flatMap(file -> row.matcher(file.getValue()).results())
            .mapToLong(match -> Long.parseLong(match.group(1)))
            .sum();
  }
}
