package dev.xstats.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.CounterTrack;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.ProjectionsFormat;
import dev.xstats.cli.model.SpanKind;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.TimelineRank;
import dev.xstats.cli.model.TimelineThread;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The declarations of a Projections set. */
final class StsFile {
  private static final double OLDEST_VERSION = 2;
  private static final double NEWEST_VERSION = 11;
  private static final double VERSION_WITH_DIMENSIONS = 9;

  private final TimelineContext context;
  private final Map<Integer, String> chares = new HashMap<>();
  private final Map<Integer, SpanName> entries = new HashMap<>();
  private final Map<Integer, SpanName> events = new HashMap<>();
  private final Map<Integer, SpanName> functions = new HashMap<>();
  private final Map<Integer, CounterTrack> statistics = new HashMap<>();
  private final Map<Integer, TimelineThread> threads = new HashMap<>();
  private final Map<Integer, TimelineRank> ranks = new TreeMap<>();
  private int ownRanks;
  private double version;
  private int processors = -1;
  private boolean whole;

  private StsFile(TimelineContext context) {
    this.context = context;
  }

  static StsFile read(InputFile file, TimelineContext context) {
    StsFile sts = new StsFile(context);
    try (InputStream in = file.open(bytes -> {})) {
      sts.readLines(file, new LineReader(in));
    } catch (IOException e) {
      throw IoErrors.at(file, e);
    }
    if (sts.version == 0 || sts.processors < 0) {
      throw new BadInputException(
          file
              + ": not a Projections .sts file, or cut inside its header:"
              + " expected UTF-8 text with VERSION and PROCESSORS lines that end in LF or CRLF");
    }
    if (!sts.whole) {
      context.notices.add(file + ": the file is cut before its END line; names may be missing");
    }
    return sts;
  }

  int processors() {
    return processors;
  }

  /** Whether XStats wrote the set, so that its entries nest. */
  boolean hasPieces() {
    return !threads.isEmpty();
  }

  /**
   * Whether the file has its END line. If not, an undeclared entry may be due to truncation, and is
   * no error.
   */
  boolean isWhole() {
    return whole;
  }

  ThreadEmitter newThread(int pe) {
    TimelineThread own = threads.get(pe);
    int rank = own == null ? pe : own.rank();
    if (!ranks.containsKey(rank)) {
      int size = Math.max(threads.isEmpty() ? processors : ownRanks, rank + 1);
      TimelineRank declared = new TimelineRank(rank, size, "rank " + rank, "", 0, List.of());
      ranks.put(rank, context.newRank(declared));
    }
    return own == null
        ? context.newThread(rank, 1, "PE " + pe)
        : context.newThread(rank, own.id(), own.name());
  }

  /** The ranks of which a log has been read. */
  Collection<TimelineRank> ranks() {
    return ranks.values();
  }

  @Nullable SpanName entry(int id) {
    return entries.get(id);
  }

  /** Whether an entry is Charm++'s stand-in for a thread that goes on, which no message causes. */
  boolean resumesAThread(int id) {
    SpanName name = entries.get(id);
    return name != null && name.text().endsWith("dummy_thread_ep");
  }

  SpanName event(int id) {
    SpanName name = events.get(id);
    return name != null ? name : context.name(SpanKind.USER, "event " + id);
  }

  SpanName function(int id) {
    SpanName name = functions.get(id);
    return name != null ? name : context.name(SpanKind.USER, "function " + id);
  }

  CounterTrack statistic(int id) {
    CounterTrack track = statistics.get(id);
    return track != null ? track : new CounterTrack("statistic " + id, "");
  }

  private void readLines(InputFile file, LineReader lines) throws IOException {
    Cursor line = lines.line();
    while (!whole && lines.next()) {
      String text = line.text(line.at(), line.end()).strip();
      try {
        declare(text);
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        String keyword = text.split("\\s", 2)[0];
        throw new BadInputException(
            file + ":" + lines.number() + ": a field of " + keyword + " is missing or wrong", e);
      } catch (BadInputException e) {
        throw new BadInputException(file + ":" + lines.number() + ": " + e.getMessage(), e);
      }
    }
    // An editor may have dropped the last newline.
    whole = whole || line.text(line.at(), line.end()).strip().equalsIgnoreCase("END");
  }

  private void declare(String text) {
    List<String> words = Arrays.asList(text.split("\\s+", -1));
    int count = words.size();
    switch (words.get(0).toUpperCase(Locale.ROOT)) {
      case "VERSION" -> setVersion(words.get(1));
      case "PROCESSORS" -> processors = number(words, 1);
      case "CHARE" -> {
        int nameEnd = version >= VERSION_WITH_DIMENSIONS && endsInNumber(words) ? count - 1 : count;
        put(chares, number(words, 1), unquoted(words.subList(2, nameEnd)), text);
      }
      case "ENTRY" -> {
        String chare = chares.get(number(words, count - 2));
        if (chare == null) {
          throw new BadInputException("chare " + words.get(count - 2) + " is not declared");
        }
        String name = chare + "::" + unquoted(words.subList(3, count - 2));
        put(entries, number(words, 2), context.name(SpanKind.CALL, name), text);
      }
      case "EVENT" -> put(events, number(words, 1), context.name(SpanKind.USER, rest(words)), text);
      case "FUNCTION" ->
          put(functions, number(words, 1), context.name(SpanKind.USER, rest(words)), text);
      case "STAT" -> put(statistics, number(words, 1), new CounterTrack(rest(words), ""), text);
      case ProjectionsFormat.ENTRY_KEYWORD -> put(entries, number(words, 1), exact(words), text);
      case ProjectionsFormat.EVENT_KEYWORD -> put(events, number(words, 1), exact(words), text);
      case ProjectionsFormat.THREAD_KEYWORD -> declareThread(words, text);
      case "END" -> whole = true;
      default -> {}
    }
  }

  private void declareThread(List<String> words, String line) {
    int pe = number(words, 1);
    int rank = TimelineRank.checked(number(words, 2));
    long id = Long.parseLong(words.get(3));
    put(threads, pe, new TimelineThread(pe, rank, id, decoded(words, 4)), line);
    ownRanks = Math.max(ownRanks, rank + 1);
  }

  private void setVersion(String word) {
    version = Double.parseDouble(word);
    if (!(version >= OLDEST_VERSION && version <= NEWEST_VERSION)) {
      throw new BadInputException("the set has version " + word + "; 2.0 to 11.0 can be read");
    }
  }

  private <T> void put(Map<Integer, T> declared, int id, T value, String line) {
    if (declared.put(id, value) == null) {
      context.budget.take(HeapBudget.entryWith(line));
    }
  }

  private SpanName exact(List<String> words) {
    return context.name(SpanKind.valueOf(words.get(2).toUpperCase(Locale.ROOT)), decoded(words, 3));
  }

  private static String decoded(List<String> words, int index) {
    return index < words.size() ? URLDecoder.decode(words.get(index), UTF_8) : "";
  }

  private static boolean endsInNumber(List<String> words) {
    return words.size() > 3 && words.get(words.size() - 1).matches("-?\\d+");
  }

  private static int number(List<String> words, int index) {
    return Integer.parseInt(words.get(index));
  }

  private static String rest(List<String> words) {
    return String.join(" ", words.subList(2, words.size()));
  }

  /** Joins the words of a name, and strips the quotes that it has only in newer sets. */
  private static String unquoted(List<String> words) {
    String name = String.join(" ", words);
    boolean quoted = name.length() >= 2 && name.startsWith("\"") && name.endsWith("\"");
    return quoted ? name.substring(1, name.length() - 1) : name;
  }
}
