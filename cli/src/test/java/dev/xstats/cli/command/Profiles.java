package dev.xstats.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Small TAU profiles, and ways to look at a report on them. */
final class Profiles {
  static final String HEADING = "# Name Calls Subrs Excl Incl ProfileCalls";

  private static final int NAME_COLUMN = 67;

  private Profiles() {}

  /** A time profile of rows such as {@code a => b: 2 0 10 10}: calls, child calls, excl, incl. */
  static String of(String... rows) {
    StringBuilder text = new StringBuilder(rows.length + " templated_functions_MULTI_TIME\n");
    text.append(HEADING + "\n");
    for (String row : rows) {
      int colon = row.lastIndexOf(':');
      String group = row.contains(" => ") ? "TAU_CALLPATH|TAU_USER" : "TAU_USER";
      text.append('"').append(row, 0, colon).append('"').append(row.substring(colon + 1));
      text.append(" 0 GROUP=\"").append(group).append("\" \n");
    }
    return text.append("0 aggregates\n").toString();
  }

  static String withMetadata(String profile, String xml) {
    return profile.replace(HEADING, HEADING + " # <metadata>" + xml + "</metadata>");
  }

  static String attribute(String name, Object value) {
    return "<attribute><name>" + name + "</name><value>" + value + "</value></attribute>";
  }

  /** Writes the profiles of nodes 0, 1, ... and returns the folder. */
  static Path write(Path folder, String... profiles) throws IOException {
    Files.createDirectories(folder);
    for (int node = 0; node < profiles.length; node++) {
      Files.writeString(folder.resolve("profile." + node + ".0.0"), profiles[node]);
    }
    return folder;
  }

  /** The function rows of all tables, with one space between cells. */
  static List<String> rows(Run run) {
    return rowLines(run).stream().map(line -> line.strip().replaceAll(" +", " ")).toList();
  }

  /** The name column of time tables without deviations, with its indentation. */
  static List<String> names(Run run) {
    return rowLines(run).stream().map(line -> line.substring(NAME_COLUMN)).toList();
  }

  static List<String> titles(Run run) {
    return run.out().lines().filter(line -> line.matches("NODE .*|.* SUMMARY.*")).toList();
  }

  private static List<String> rowLines(Run run) {
    return run.out()
        .lines()
        .filter(line -> line.matches(" *\\d+\\.\\d .*| +\\.\\.\\. .*"))
        .toList();
  }
}
