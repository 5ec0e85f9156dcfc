package dev.xstats.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.cli.model.Notices;
import dev.xstats.cli.read.InputFile;
import dev.xstats.cli.read.IoErrors;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A command's output: its result on stdout or in a file, and all else on stderr. */
final class Streams implements Notices {
  /** Something that writes a command's result. */
  @FunctionalInterface
  interface Result {
    void writeTo(Writer out) throws IOException;
  }

  @FunctionalInterface
  interface Opener {
    OutputStream open(Path file) throws IOException;
  }

  private final Writer out;
  private final PrintWriter err;
  private final boolean terminal;
  private final ProgressBar bar;
  private final Set<String> omitted = new HashSet<>();

  Streams(Writer out, PrintWriter err, boolean terminal) {
    this.out = out;
    this.err = err;
    this.terminal = terminal;
    this.bar = new ProgressBar(err);
  }

  /** Whether a person is watching stderr. */
  boolean isOnTerminal() {
    return terminal;
  }

  @Override
  public void add(String message) {
    if (!omitted.contains(message)) {
      say("warning: " + message);
    }
  }

  /** Leaves out a warning from now on, since the command says as much itself. */
  void omit(String warning) {
    omitted.add(warning);
  }

  void say(String message) {
    tell("xstats: " + message + "\n");
  }

  /** Writes text to stderr as it is. */
  void tell(String text) {
    bar.erase();
    err.print(text);
    err.flush();
  }

  /** Shows a line of progress in place of the last. It is only for a terminal. */
  void show(String line) {
    bar.show(line);
  }

  /**
   * Starts the progress bar, and returns a callback for the size of each batch of bytes that is
   * read.
   */
  LongConsumer progressOver(List<InputFile> files) {
    bar.start(terminal ? files.stream().mapToLong(InputFile::size).sum() : 0);
    return bar::advance;
  }

  /** Takes the progress bar away, for a command that has nothing to print. */
  void endProgress() {
    bar.erase();
  }

  /** Writes a result to {@code file}, or to stdout if that is null or {@code -}. */
  void write(@Nullable Path file, Result result) {
    write(file, OutputFiles::create, result);
  }

  void write(@Nullable Path file, Opener opener, Result result) {
    bar.erase();
    if (file == null || OutputFiles.isStdout(file)) {
      writeStdout(result);
      return;
    }
    try (Writer writer = new BufferedWriter(new OutputStreamWriter(opener.open(file), UTF_8))) {
      result.writeTo(writer);
    } catch (IOException e) {
      throw IoErrors.at("cannot write " + file, e);
    }
  }

  private void writeStdout(Result result) {
    try {
      result.writeTo(out);
      out.flush();
    } catch (IOException e) {
      // A reader such as head may leave when it has seen enough.
      if (!"Broken pipe".equals(e.getMessage())) {
        throw IoErrors.at("cannot write to stdout", e);
      }
    }
  }
}
