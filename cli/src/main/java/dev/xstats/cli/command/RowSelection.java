package dev.xstats.cli.command;

import dev.xstats.cli.analyze.RowFilter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that pick rows of JSON reports. */
final class RowSelection {
  @Option(
      names = "--rows",
      split = ",",
      paramLabel = "NAME",
      description = "Take only these: a row (PUT, Net.PUT) or a table (Net).")
  List<String> wanted = new ArrayList<>();

  @Option(
      names = "--ignore",
      split = ",",
      paramLabel = "NAME",
      description = "Leave out these rows or tables.")
  List<String> ignored = new ArrayList<>();

  @Option(
      names = "--no-instances",
      description = "Do not list instances; a table's own rows include them.")
  boolean withoutInstances;

  RowFilter toFilter() {
    return new RowFilter(wanted, ignored, !withoutInstances);
  }
}
