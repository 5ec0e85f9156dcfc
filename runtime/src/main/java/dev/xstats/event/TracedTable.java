package dev.xstats.event;

import dev.xstats.config.Letters;
import dev.xstats.config.Mask;
import dev.xstats.host.Gate;
import dev.xstats.model.RowName;
import dev.xstats.model.RowSpec;
import dev.xstats.model.TableSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The tracing side of a loaded table: its gates, and the records of its rows. */
public final class TracedTable {
  private final TableSpec spec;
  private final Map<Character, Gate> rowGates;
  private final Gate messageGate;
  private final int compiledIn;
  private final List<RowSpec> rows;
  private final Pipeline pipeline;

  /** The first word of each row's records, made when the table is first traced. */
  private volatile long[] headers = {};

  /** The first word of the records of each part of each row. */
  private volatile long[][] partHeaders = {};

  private volatile boolean withPositions;

  /**
   * Makes a table with every gate still closed.
   *
   * @param rowGates by letter; a lower-case one is for that letter's rows named {@code *_LOCAL}
   * @param compiledOut the letters that the compile-time trace mask left out
   */
  public TracedTable(
      TableSpec spec,
      Map<Character, Gate> rowGates,
      Gate messageGate,
      String compiledOut,
      Tracer tracer) {
    this.spec = spec;
    this.rows = spec.rows();
    this.rowGates = rowGates;
    this.messageGate = messageGate;
    this.compiledIn = Letters.ALL & ~Letters.of(compiledOut);
    this.pipeline = tracer.pipeline();
  }

  int lettersOf(Mask mask) {
    return mask.lettersFor(spec.name(), spec.categoryNames());
  }

  void apply(int wanted, boolean tracesLocal) {
    int letters = wanted & compiledIn;
    if (letters != Letters.NONE && headers.length < rows.size()) {
      partHeaders = rows.stream().map(this::headersOf).toArray(long[][]::new);
      headers = Arrays.stream(partHeaders).mapToLong(parts -> parts[0]).toArray();
    }
    withPositions = Letters.contains(letters, 'N');
    messageGate.setLetters(letters);
    rowGates.forEach(
        (letter, gate) ->
            gate.set(
                letter != 'U'
                    && Letters.contains(letters, letter)
                    && (tracesLocal || Character.isUpperCase(letter))));
  }

  private long[] headersOf(RowSpec row) {
    return IntStream.range(0, row.options().parts())
        .mapToLong(
            part -> headerOf(row, row.options().isLabelled() ? row.options().label(part) : ""))
        .toArray();
  }

  private long headerOf(RowSpec row, String label) {
    int kind =
        switch (row.kind()) {
          case COUNTER -> EventRecords.COUNT;
          case INT_VAL, GAUGE -> EventRecords.VALUE;
          case TIME_VAL -> EventRecords.TIME;
        };
    return EventRecords.header(
        kind, row.category(), pipeline.idOf(new RowName(spec.name(), row, label)));
  }

  /** Traces a row's event; the file is null where the probe does not know its own. */
  public void row(int row, long value, @Nullable String file, int line) {
    if (!pipeline.slow.isFiltering()) {
      pipeline.put(headers[row], value, 0, null, withPositions, file, line);
    }
  }

  /** Notes the start of the timer whose duration this thread traces next, for link level 2. */
  public void stoppingTimer(long start) {
    pipeline.stoppingTimer(start);
  }

  /** Traces a time row's event; {@code start} is 0 unless a timer's start is known. */
  public void duration(int row, long start, long nanos, @Nullable String file, int line) {
    pipeline.putDuration(headers[row], start, nanos, 0, null, withPositions, file, line);
  }

  /** Traces a row's event with its peer. */
  public void row(int row, long value, int peer, @Nullable String file, int line) {
    if (!pipeline.slow.isFiltering()) {
      pipeline.put(
          EventRecords.withPeer(headers[row]),
          value,
          EventRecords.peer(peer),
          null,
          withPositions,
          file,
          line);
    }
  }

  /**
   * Traces an event of one part of a row.
   *
   * @param instance null for the table itself, else at most {@link EventRecords#LONGEST_INSTANCE}
   *     characters
   * @param start 0 unless a timer's start is known
   * @param peer 0, or as {@link EventRecords#peer} gives it
   */
  public void part(
      int row,
      int part,
      @Nullable String instance,
      long start,
      long value,
      long peer,
      @Nullable String file,
      int line) {
    long header = partHeaders[row][part];
    long extra = peer;
    if (instance != null) {
      header = EventRecords.withInstance(header, instance);
      extra |= EventRecords.instance(instance);
    } else if (peer != 0) {
      header = EventRecords.withPeer(header);
    }
    if (EventRecords.kind(header) == EventRecords.TIME) {
      pipeline.putDuration(header, start, value, extra, instance, withPositions, file, line);
    } else if (!pipeline.slow.isFiltering()) {
      pipeline.put(header, value, extra, instance, withPositions, file, line);
    }
  }

  /** Starts a message whose format is a constant; null if it was dropped. */
  public @Nullable CopiedArguments beginMessage(char category, String format) {
    return pipeline.beginMessage(Letters.normalize(category), format, withPositions);
  }

  /** Traces a message in the syntax of {@link java.util.Formatter}. */
  public void printf(
      char category, String format, @Nullable Object[] args, @Nullable String file, int line) {
    pipeline.putFormatted(Letters.normalize(category), format, args, withPositions, file, line);
  }
}
