package dev.xstats.cli.command;

import dev.xstats.cli.analyze.TimelinePrescan;
import dev.xstats.cli.export.JsonExport;
import dev.xstats.cli.export.PerfettoExport;
import dev.xstats.cli.export.ProjectionsExport;
import dev.xstats.cli.export.TimelineExport;
import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.MessageSummary;
import dev.xstats.cli.read.InputFile;
import dev.xstats.cli.read.IoErrors;
import dev.xstats.cli.read.TimelineSource;
import dev.xstats.cli.render.MessageReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import tools.jackson.core.exc.JacksonIOException;

/** Converts a timeline in two passes. Nothing is written unless the first finds it valid. */
final class TimelineConversion {
  enum Format {
    PERFETTO,
    JSON,
    PROJECTIONS
  }

  private final TimelineSource source;
  private final Streams streams;

  TimelineConversion(TimelineSource source, Streams streams) {
    this.source = source;
    this.streams = streams;
  }

  void write(Format format, Path target) {
    checkInputs(format, target);
    try (TimelinePrescan prescan = new TimelinePrescan()) {
      source.read(prescan, HeapBudget.forThisHeap(), streams, streams.progressOver(source.files()));
      MessageSummary.Skew skew = prescan.finish();
      if (skew != null) {
        streams.add("clock skew: " + MessageReport.describe(skew));
      }
      HeapBudget budget = HeapBudget.forThisHeap();
      try (TimelineExport export = open(format, target, prescan, budget)) {
        source.read(export, budget, repeated -> {}, streams.progressOver(source.files()));
        export.finish();
      }
      streams.endProgress();
    } catch (IOException e) {
      throw IoErrors.at("cannot write " + target, e);
    } catch (UncheckedIOException | JacksonIOException e) {
      throw IoErrors.at(
          "cannot write " + target, (IOException) Objects.requireNonNull(e.getCause()));
    }
  }

  private void checkInputs(Format format, Path target) {
    for (InputFile file : source.files()) {
      if (!Files.isRegularFile(file.path())) {
        throw new BadInputException(file + ": --to reads its input twice, so it must be a file");
      }
      try {
        if (format == Format.PROJECTIONS
            && Files.exists(target)
            && target.toRealPath().equals(file.path().toRealPath().getParent())) {
          throw new BadInputException(target + ": the input is in this folder; name another");
        }
      } catch (IOException e) {
        throw IoErrors.at(file, e);
      }
    }
  }

  private TimelineExport open(
      Format format, Path target, TimelinePrescan prescan, HeapBudget budget) throws IOException {
    return switch (format) {
      case PERFETTO -> new PerfettoExport(OutputFiles.create(target), prescan, budget);
      case JSON -> new JsonExport(OutputFiles.create(target), prescan);
      case PROJECTIONS -> new ProjectionsExport(target, prescan, budget, streams);
    };
  }
}
