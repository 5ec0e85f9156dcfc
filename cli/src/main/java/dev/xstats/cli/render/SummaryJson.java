package dev.xstats.cli.render;

import dev.xstats.cli.model.InstanceName;
import dev.xstats.cli.model.JobRanks;
import dev.xstats.cli.model.JobSummary;
import dev.xstats.cli.model.RankSet;
import dev.xstats.cli.model.RowSummary;
import dev.xstats.cli.model.Spread;
import dev.xstats.output.JsonTables;
import dev.xstats.text.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Map;

/** Writes a job's summary as JSON, with a line for each row. */
public final class SummaryJson {
  private final JsonWriter json = new JsonWriter();

  private SummaryJson() {}

  public static void write(JobSummary job, Writer out) throws IOException {
    SummaryJson summary = new SummaryJson();
    summary.writeHead(job);
    summary.json.name("rows").block('[');
    for (JobSummary.Section section : job.sections()) {
      section.rows().forEach(row -> summary.writeRow(section, row));
      out.write(summary.json.drain());
    }
    out.write(summary.json.end().end() + "\n");
  }

  private void writeHead(JobSummary job) {
    JobRanks jobRanks = job.jobRanks();
    json.block('{').name("format").value("xstats-summary").name("version").value(1);
    json.name("program").value(jobRanks.program());
    json.name("size").value(jobRanks.size()).name("reports").value(jobRanks.reports());
    writeRanks("missingRanks", jobRanks.missing());
    writeRanks("unfinishedRanks", jobRanks.unfinished());
    json.name("runNanos").line('{');
    writeSpread(job.runNanos());
    json.end().name("periodNanos").line('{');
    writeSpread(job.periodNanos());
    json.end().name("unloadedTables").line('[');
    job.unloadedTables().forEach(json::value);
    json.end();
  }

  private void writeRanks(String name, RankSet ranks) {
    json.name(name).line('[');
    ranks.runs().forEach(run -> json.line('[').value(run.first()).value(run.last()).end());
    json.end();
  }

  private void writeRow(JobSummary.Section section, RowSummary row) {
    json.line('{').name("table").value(section.table());
    InstanceName instance = section.instance();
    if (instance != null) {
      json.name("instance").value(instance.name()).name("tags").object(instance.tags());
    }
    new JsonTables(json).writeDeclaration(row.spec());
    if (!row.label().isEmpty()) {
      json.name("label").value(row.label());
    }
    json.name("coverage").value(row.coverage());
    row.spreads()
        .forEach(
            (measure, spread) -> {
              json.name(measure.toString()).line('{').name("total").value(row.total(measure));
              writeSpread(spread);
              json.end();
            });
    Map<String, BigDecimal> distribution = row.distribution();
    if (!distribution.isEmpty()) {
      json.name("each").line('{');
      distribution.forEach((name, value) -> json.name(name).value(value));
      json.end();
    }
    json.end();
  }

  private void writeSpread(Spread spread) {
    json.name("ranks").value(spread.ranks()).name("min").value(spread.min());
    json.name("mean").value(spread.mean()).name("max").value(spread.max());
    Integer rank = spread.highestRank();
    if (rank != null) {
      json.name("maxRank").value(rank);
    }
    BigDecimal imbalance = spread.imbalance();
    if (imbalance != null) {
      json.name("imbalancePercent").value(imbalance);
    }
  }
}
