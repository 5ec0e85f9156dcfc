package dev.xstats.output;

import dev.xstats.model.InstanceReading;
import dev.xstats.model.LabelReading;
import dev.xstats.model.Reading;
import dev.xstats.model.RowOptions;
import dev.xstats.model.RowReading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.TableReading;
import dev.xstats.model.TableSpec;
import dev.xstats.model.TotalSpec;
import dev.xstats.text.JsonWriter;

/** The tables of the JSON report. Other JSON that names tables and rows uses the same members. */
public final class JsonTables {
  private final JsonWriter json;

  /** Writes into {@code json}. */
  public JsonTables(JsonWriter json) {
    this.json = json;
  }

  void write(TableReading table) {
    json.block('{');
    writeDeclaration(table.spec());
    json.name("rows").block('[');
    table.rows().forEach(this::writeRow);
    json.end().name("instances").block('[');
    table.instances().forEach(this::writeInstance);
    json.end().end();
  }

  /** Adds a table's name, categories and totals to the object that is open. */
  public void writeDeclaration(TableSpec table) {
    json.name("name").value(table.name()).name("categories").object(table.categoryNames());
    json.name("totals").block('[');
    table.totals().forEach(this::writeTotal);
    json.end();
  }

  /** Adds what a row's annotation says to the object that is open. */
  public void writeDeclaration(RowSpec row) {
    RowOptions options = row.options();
    json.name("name").value(row.name());
    writeKind(row.kind(), row.category());
    json.name("description").value(row.description());
    writeUnlessEmpty("unit", options.unit());
    if (options.percentiles()) {
      json.name("percentiles").value(true);
    }
    if (options.isSampled()) {
      json.name("sampleEvery").value(options.sampleEvery());
    }
    writeUnlessEmpty("by", options.by());
  }

  private void writeTotal(TotalSpec total) {
    json.line('{').name("label").value(total.label());
    writeKind(total.kind(), total.category());
    writeUnlessEmpty("rate", total.rate());
    json.end();
  }

  private void writeKind(StatKind kind, char category) {
    json.name("kind").value(kind).name("category").value(String.valueOf(category));
  }

  private void writeUnlessEmpty(String name, String text) {
    if (!text.isEmpty()) {
      json.name(name).value(text);
    }
  }

  private void writeRow(RowReading row) {
    json.line('{');
    writeDeclaration(row.spec());
    json.name("coverage").value(row.coverage());
    // A row that was not woven has what the program recorded through its methods.
    if (row.coverage().isCounted() || row.period().count() > 0) {
      writeFiguresAndLabels(row);
    }
    json.end();
  }

  /** It leaves out empty rows: there may be 10,000 instances, each of which uses a few. */
  private void writeInstance(InstanceReading instance) {
    json.block('{').name("name").value(instance.name());
    json.name("tags").object(instance.tags());
    json.name("rows").block('[');
    for (RowReading row : instance.rows()) {
      Reading share = row.period();
      if (share.count() > 0 || share.current() != 0 || share.max() != 0) {
        json.line('{').name("name").value(row.spec().name());
        writeFiguresAndLabels(row);
        json.end();
      }
    }
    json.end().end();
  }

  private void writeFiguresAndLabels(RowReading row) {
    RowOptions options = row.spec().options();
    writeFigures(row.period(), options);
    if (options.isLabelled()) {
      json.name("labels").line('[');
      for (LabelReading label : row.labels()) {
        json.line('{').name("name").value(label.label());
        writeFigures(label.period(), options);
        json.end();
      }
      json.end();
    }
  }

  private void writeFigures(Reading reading, RowOptions options) {
    switch (reading.kind()) {
      case COUNTER -> json.name("count").value(reading.amount().exactSum());
      case GAUGE -> {
        json.name("current").value(reading.amount().exactSum());
        json.name("max").value(reading.hasHighWaterMark() ? reading.max() : reading.current());
      }
      case INT_VAL, TIME_VAL -> writeValues(reading, options);
    }
  }

  private void writeValues(Reading reading, RowOptions options) {
    json.name("count").value(reading.count());
    if (options.isSampled()) {
      json.name("timed").value(reading.timed());
      json.name("drawn").value(reading.sampling().drawn().count());
      json.name("drawnSum").value(reading.sampling().drawn().exactSum());
    }
    json.name(options.isSampled() ? "timedSum" : "sum").value(reading.amount().exactSum());
    if (reading.hasExtremes()) {
      json.name("min").value(reading.min()).name("max").value(reading.max());
    }
    if (options.percentiles()) {
      json.name("buckets").line('[');
      reading
          .histogram()
          .buckets()
          .forEach((index, count) -> json.line('[').value(index).value(count).end());
      json.end();
    }
  }
}
