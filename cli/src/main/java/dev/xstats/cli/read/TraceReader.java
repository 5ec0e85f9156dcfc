package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.TraceListener;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.util.function.LongConsumer;

/** Streams XStats and GASNet trace files to a listener, and reports what is wrong with them. */
public final class TraceReader implements InputKind {
  private static final int LINES_TO_RECOGNIZE = 10_000;

  private final Notices notices;
  private boolean hasWarnedOfThreshold;

  public TraceReader(Notices notices) {
    this.notices = notices;
  }

  @Override
  public String plural() {
    return "trace files";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return isTrace(file);
  }

  static boolean isTrace(InputFile file) {
    try (InputStream in = file.open(bytes -> {})) {
      LineReader lines = new LineReader(in);
      while (lines.number() < LINES_TO_RECOGNIZE && lines.next()) {
        if (TraceParser.provesTrace(lines.line())) {
          return true;
        }
      }
      return false;
    } catch (FileSystemException e) {
      throw IoErrors.at(file, e);
    } catch (IOException e) {
      // An endless line or bad compressed data, before any sign of a trace.
      return false;
    }
  }

  /**
   * Reads one file and returns its number of lines.
   *
   * @param progress is told the size of each batch of stored bytes
   * @throws BadInputException if the file is not a trace or cannot be read to its end
   */
  public long read(InputFile file, TraceListener listener, LongConsumer progress) {
    try (InputStream in = file.open(progress)) {
      listener.beginFile(file.toString());
      return readLines(file, new LineReader(in), listener);
    } catch (EOFException e) {
      throw new BadInputException(file + ": the file is cut inside its gzip header", e);
    } catch (IOException e) {
      throw IoErrors.at(file, e);
    }
  }

  private long readLines(InputFile file, LineReader lines, TraceListener listener) {
    TraceParser parser = new TraceParser(lines.line(), listener);
    BadLines badLines = new BadLines(file);
    try {
      while (lines.next()) {
        badLines.add(lines.number(), parser.parseLine());
      }
    } catch (IOException e) {
      throw IoErrors.at(file + ":" + lines.number(), e);
    } catch (BadInputException e) {
      throw new BadInputException(file + ":" + lines.number() + ": " + e.getMessage(), e);
    }
    if (lines.number() == 1) {
      throw new BadInputException(file + ": no whole line: the file is empty or has no LF in it");
    }
    if (!parser.isTrace()) {
      throw new BadInputException(
          file
              + ": not a trace file: expected UTF-8 text with a TRACEMASK or GASNET_TRACE_MAGIC line");
    }
    badLines.report(notices);
    if (lines.isTruncated()) {
      notices.add(
          file
              + ":"
              + lines.number()
              + ": the file is cut here, or lacks its last newline; read the lines before");
    }
    noteGaps(file, parser);
    parser.endFile();
    return lines.number() - 1;
  }

  private void noteGaps(InputFile file, TraceParser parser) {
    if (parser.hasThreshold() && !hasWarnedOfThreshold) {
      hasWarnedOfThreshold = true;
      notices.add(Notices.OF_THRESHOLD);
    }
    if (parser.droppedEvents() > 0) {
      notices.add(
          file
              + ": "
              + parser.droppedEvents()
              + " events dropped while tracing are missing from the report");
    }
    if (parser.positionsOff()) {
      notices.add(file + ": the trace mask began without N, so source lines may be missing");
    }
    if (parser.lacksIdentity()) {
      notices.add(file + ": no GASNET_TRACE_MAGIC line; events with no source line need -i");
    }
  }
}
