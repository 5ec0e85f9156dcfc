package dev.xstats.cli.model;

import dev.xstats.model.Coverage;
import dev.xstats.model.Origin;
import dev.xstats.model.Reading;
import dev.xstats.model.RunState;
import dev.xstats.model.TableSpec;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One JSON report.
 *
 * @param isFinal false if its process was still running
 * @param unloadedTables those whose figures went with their class loaders
 */
public record RankReport(
    String file,
    boolean isFinal,
    Origin origin,
    RunState state,
    List<Table> tables,
    List<String> unloadedTables) {

  /** A table, with {@code rows} in the order of its declaration. */
  public record Table(TableSpec spec, List<Row> rows, List<Instance> instances) {}

  /** A row, with no {@code values} if it was not counted. */
  public record Row(Coverage coverage, @Nullable Values values) {}

  /** What a row recorded, in all and under each label. */
  public record Values(Reading total, Map<String, Reading> labels) {}

  /** An instance, with the rows that it used, by their place in the table. */
  public record Instance(InstanceName name, Map<Integer, Values> rows) {}
}
