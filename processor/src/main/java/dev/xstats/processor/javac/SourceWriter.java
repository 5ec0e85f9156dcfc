package dev.xstats.processor.javac;

import dev.xstats.processor.check.Tag;
import dev.xstats.processor.model.TableDeclaration;
import java.io.IOException;
import java.io.Writer;
import java.util.Optional;
import javax.annotation.processing.Filer;
import javax.annotation.processing.FilerException;
import javax.tools.StandardLocation;

/** Hands a table's generated source to the compiler. */
final class SourceWriter {
  private final Filer filer;

  SourceWriter(Filer filer) {
    this.filer = filer;
  }

  /** Writes the source, or returns the error message that says why it could not. */
  Optional<String> write(TableDeclaration table, String source) {
    try (Writer out = filer.createSourceFile(table.generatedName(), table.type()).openWriter()) {
      out.write(source);
      return Optional.empty();
    } catch (FilerException e) {
      // Some builds pass an earlier run's output as input, and javac will not replace an input.
      if (isAlreadyWritten(table, source)) {
        return Optional.empty();
      }
      return Optional.of(
          Tag.STALE_SOURCE.message(
              "Another version of %s is being compiled and cannot be replaced; delete its generated source, or leave generated sources out of javac's input files",
              table.generatedName()));
    } catch (IOException e) {
      return Optional.of(
          Tag.WRITE.message(
              "Cannot write %s (%s); check the folder for generated sources",
              table.generatedName(), e));
    }
  }

  private boolean isAlreadyWritten(TableDeclaration table, String source) {
    String file = table.className().value() + ".java";
    try {
      return source.contentEquals(
          filer
              .getResource(StandardLocation.SOURCE_OUTPUT, table.packageName(), file)
              .getCharContent(true));
    } catch (IOException e) {
      return false;
    }
  }
}
