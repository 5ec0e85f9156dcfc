package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.ProjectionsFormat;
import dev.xstats.cli.model.RankSet;
import dev.xstats.cli.model.TimelineListener;
import dev.xstats.cli.model.TimelineRank;
import dev.xstats.output.PerfettoFormat;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;

/** Reads a Projections set: its declarations, and then one log after another. */
final class ProjectionsSet implements TimelineSource {
  private final InputFile declarations;
  private final Broadcasts broadcasts;
  private final NavigableMap<Integer, InputFile> logs;
  private final Map<Integer, Long> linesOfFirstPass = new HashMap<>();

  ProjectionsSet(InputFile declarations, NavigableMap<Integer, InputFile> logs) {
    this.declarations = declarations;
    this.logs = logs;
    this.broadcasts = new Broadcasts(logs);
  }

  @Override
  public List<InputFile> files() {
    List<InputFile> files = new ArrayList<>(logs.values());
    files.add(declarations);
    return files;
  }

  @Override
  public List<InputFile> parts() {
    return List.copyOf(logs.values());
  }

  @Override
  public TimelineSource only(List<InputFile> parts) {
    NavigableMap<Integer, InputFile> kept = new TreeMap<>();
    parts.forEach(log -> kept.put(ProjectionsFinder.processorOf(log.path()), log));
    return new ProjectionsSet(declarations, kept);
  }

  /** Throws {@link BadInputException} for a fault that would keep every log from being read. */
  void checkDeclarations() {
    ownLogs(StsFile.read(declarations, TimelineContext.discarding()).processors(), notice -> {});
  }

  @Override
  public void read(
      TimelineListener listener, HeapBudget budget, Notices notices, LongConsumer progress) {
    TimelineContext context = new TimelineContext(listener, budget, notices);
    StsFile sts = StsFile.read(declarations, context);
    NavigableMap<Integer, InputFile> own = ownLogs(sts.processors(), notices);
    LineReader lines = new LineReader(InputStream.nullInputStream());
    int read = 0;
    long end = 0;
    for (Map.Entry<Integer, InputFile> log : own.entrySet()) {
      InputFile file = log.getValue();
      if (linesOfFirstPass.getOrDefault(log.getKey(), 1L) == 0) {
        continue;
      }
      try (InputStream in = file.open(progress)) {
        lines.restart(in);
        end = Math.max(end, readLog(file, log.getKey(), lines, sts, context));
        read++;
      } catch (EOFException e) {
        // One processor that died before its first write must not hide the others.
        String problem = file + ": the log is cut inside its header";
        if (read == 0 && log.getKey().equals(own.lastKey())) {
          throw new BadInputException(problem, e);
        }
        notices.add(problem);
        linesOfFirstPass.putIfAbsent(log.getKey(), 0L);
      } catch (IOException e) {
        throw IoErrors.at(file, e);
      }
    }
    for (TimelineRank rank : sts.ranks()) {
      listener.note(rank, end, PerfettoFormat.END_NOTE, EventDetails.NONE);
    }
  }

  private NavigableMap<Integer, InputFile> ownLogs(int processors, Notices notices) {
    NavigableMap<Integer, InputFile> own = logs.headMap(processors, false);
    if (own.isEmpty()) {
      throw new BadInputException(declarations + ": found no log of this set beside it");
    }
    if (own.size() < logs.size()) {
      List<String> others =
          logs.tailMap(processors).values().stream().map(InputFile::toString).toList();
      notices.add(
          "passed over, as the set has " + processors + " processors: " + Inputs.firstFew(others));
    }
    RankSet missing = RankSet.of(own.navigableKeySet()).complement(processors);
    if (!missing.isEmpty()) {
      notices.add("read " + own.size() + " of " + processors + " logs; missing: " + missing);
    }
    return own;
  }

  /** Reads one processor's log, and returns its last time. */
  private long readLog(
      InputFile file, int pe, LineReader lines, StsFile sts, TimelineContext context)
      throws IOException {
    LogParser parser =
        new LogParser(sts, pe, lines.line(), readHeader(file, lines), broadcasts, context);
    BadLines badLines = new BadLines(file);
    long limit = linesOfFirstPass.getOrDefault(pe, Long.MAX_VALUE);
    long lastLine = lines.number();
    try {
      while (!parser.hasEnded() && lastLine < limit && lines.next()) {
        lastLine = lines.number();
        badLines.add(lastLine, parser.parseLine());
      }
    } catch (IOException e) {
      throw IoErrors.at(file + ":" + lines.number(), e);
    } catch (BadInputException e) {
      throw new BadInputException(file + ":" + lines.number() + ": " + e.getMessage(), e);
    }
    linesOfFirstPass.putIfAbsent(pe, lastLine);
    badLines.report(context.notices);
    if (!parser.hasEnded()) {
      context.notices.add(
          file
              + ":"
              + lines.number()
              + ": the log is cut here, or lacks its last record or newline; read the lines before");
    }
    return parser.finish();
  }

  /** Reads a log's first line, and returns whether its times are deltas. */
  private static boolean readHeader(InputFile file, LineReader lines) throws IOException {
    Cursor line = lines.line();
    boolean whole = lines.next();
    while (whole && line.atEnd()) {
      whole = lines.next();
    }
    String header = line.text(line.at(), line.end()).strip().toUpperCase(Locale.ROOT);
    boolean begins = header.startsWith(ProjectionsFormat.LOG_HEADER);
    if (!whole && (begins || ProjectionsFormat.LOG_HEADER.startsWith(header))) {
      if (header.contains("\r")) {
        throw new BadInputException(file + ": lines end in CR alone; save the log with LF or CRLF");
      }
      throw new EOFException();
    }
    if (!begins) {
      throw new BadInputException(
          file
              + ": not a Projections text log, which is UTF-8 and begins with "
              + ProjectionsFormat.LOG_HEADER
              + "; binary logs (+binary-trace) cannot be read");
    }
    return header.endsWith("DELTA");
  }
}
