package dev.xstats.cli.command;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.CatalogTable;
import dev.xstats.cli.read.CatalogReader;
import dev.xstats.cli.read.ClassFiles;
import dev.xstats.cli.read.InputFile;
import dev.xstats.cli.render.CatalogJson;
import dev.xstats.cli.render.CatalogMarkdown;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code xstats catalog}: what a program can count. */
@Command(
    name = "catalog",
    description = "List the rows, letters and descriptions in a jar, without running its code.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  xstats catalog app.jar -o STATISTICS.md      a page for the manual",
      "  xstats catalog --format json target/classes  for other tools"
    })
final class CatalogCommand implements Runnable {
  enum Format {
    MARKDOWN,
    JSON
  }

  private final Streams streams;

  @Parameters(
      arity = "1..*",
      paramLabel = "JAR",
      description = "A jar, a class, or a folder with either at any depth.")
  List<File> inputs = new ArrayList<>();

  @Option(names = "--format", paramLabel = "FORMAT", description = "markdown (default) or json.")
  Format format = Format.MARKDOWN;

  @Mixin OutputOptions output = new OutputOptions();

  CatalogCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    CatalogReader reader = new CatalogReader(streams);
    ClassFiles classes = new ClassFiles(reader::add);
    List<String> names = inputs.stream().map(File::getPath).toList();
    List<InputFile> files = classes.expand(names, streams);
    output.check(files);
    files.forEach(classes::read);
    List<CatalogTable> tables = reader.tables();
    if (tables.isEmpty()) {
      throw new BadInputException(
          String.join(", ", names)
              + ": no table; its classes come from javac with xstats-processor");
    }
    streams.write(
        output.file,
        switch (format) {
          case MARKDOWN -> out -> CatalogMarkdown.write(tables, out);
          case JSON -> out -> CatalogJson.write(tables, out);
        });
  }
}
