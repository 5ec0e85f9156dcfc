package dev.xstats.cli.read;

import dev.xstats.cli.model.CallFigures;
import dev.xstats.cli.model.DataAccesses;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.ProfileFunction;
import dev.xstats.cli.model.ProfileKind;
import dev.xstats.cli.model.ProfileThread;
import dev.xstats.cli.model.ThreadProfile;
import dev.xstats.cli.model.UserEvent;
import dev.xstats.output.TauText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses one profile that holds its own names, as TAU 2 and XStats write them. */
final class ProfileParser {
  private static final Pattern HEADING =
      Pattern.compile(
          "#\\s*Name\\s+Calls\\s+Subrs\\s+Excl\\s+Incl\\s+(SumExclSqr\\s+)?ProfileCalls",
          Pattern.CASE_INSENSITIVE);
  private static final String AGGREGATES_LINE = "'0 aggregates'";

  private final ProfileLines lines;
  private final Cursor line;
  private final @Nullable ProfileMetadata metadataReader;
  private final Notices notices;
  private Map<String, String> metadata = Map.of();
  private boolean hasDeviations;
  private boolean isEstimate;
  private double probeCost;

  /** Makes a parser, which leaves the metadata unread if {@code metadataReader} is null. */
  ProfileParser(ProfileLines lines, @Nullable ProfileMetadata metadataReader, Notices notices) {
    this.lines = lines;
    this.line = lines.cursor();
    this.metadataReader = metadataReader;
    this.notices = notices;
  }

  /** Parses the rest of a profile, after the count on its first line. */
  ThreadProfile parse(ProfileThread thread, long count) {
    String word = metricWord();
    lines.require("the heading");
    boolean lineIsWaiting = line.peek() != '#';
    if (!lineIsWaiting) {
      heading();
    }
    List<ThreadProfile.Row> rows = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      if (!lineIsWaiting) {
        lines.require("functions", i, count);
      }
      lineIsWaiting = false;
      if (line.peek() != '"') {
        throw lines.expected("function " + (i + 1) + " of " + count + ", with its name in quotes");
      }
      rows.add(row());
    }
    if (!lineIsWaiting) {
      lines.require(AGGREGATES_LINE);
    }
    long aggregates = blockSize("aggregates", AGGREGATES_LINE + " after " + count + " functions");
    DataAccesses accesses = new DataAccessParser(lines).aggregates(aggregates);
    ProfileKind kind = new ProfileKind(word, isTime(word), hasDeviations, isEstimate, null);
    return new ThreadProfile(
        thread, kind, metadata, rows, lines.next() ? events() : null, accesses);
  }

  private String metricWord() {
    int from = line.at();
    String word = lines.word(ProfileKind.PLAIN_TIME);
    String lower = word.toLowerCase(Locale.ROOT);
    if (lower.equals(ProfileKind.PLAIN_TIME) || lower.equals(ProfileKind.PLAIN_COUNTS)) {
      word = lower;
    } else if (!lower.contains("multi")) {
      throw lines.expectedAt(from, ProfileKind.PLAIN_TIME + " or one of its variants");
    }
    return word;
  }

  private static boolean isTime(String word) {
    return word.equals(ProfileKind.PLAIN_TIME) || word.toUpperCase(Locale.ROOT).contains("TIME");
  }

  private void heading() {
    String text = lines.rest();
    Matcher heading = HEADING.matcher(text);
    if (!heading.lookingAt()) {
      throw lines.expected("'# Name Calls Subrs Excl Incl [SumExclSqr] ProfileCalls'");
    }
    hasDeviations = heading.group(1) != null;
    isEstimate = text.contains("<name>" + TauText.TICK + "</name>");
    int xml = text.indexOf(ProfileMetadata.START);
    if (metadataReader != null && xml >= 0) {
      Notices here = message -> notices.add(lines.place() + ": " + message);
      metadata = metadataReader.attributes(text.substring(xml), here);
      probeCost = ProfileMetadata.probeCost(metadata, here);
    }
  }

  private ThreadProfile.Row row() {
    // Nothing is escaped, so quotes are counted from the end.
    int end = line.end();
    int groupsOpen = -1;
    if (line.lastIndexOf('"', end - 1, end) >= 0) {
      groupsOpen = line.lastIndexOf('"', line.at() + 1, end - 1);
    }
    String name = quotedName(groupsOpen >= 0 ? groupsOpen : end);
    double calls = lines.amount("the number of calls");
    double childCalls = lines.amount("the number of child calls");
    double exclusive = lines.number("the exclusive figure");
    double inclusive = lines.number("the inclusive figure");
    double squares = hasDeviations ? lines.number("the sum of squares") : 0;
    long listedCalls = lines.count("the number of listed calls (ProfileCalls)");
    String groups = groups(groupsOpen);
    for (long i = 0; i < listedCalls; i++) {
      lines.require("listed calls", i, listedCalls);
      lines.number("a listed call's exclusive figure");
      lines.number("a listed call's inclusive figure");
      lines.endOfLine();
    }
    return new ThreadProfile.Row(
        new ProfileFunction(name, groups, ProfileFunction.NO_SLOT),
        new CallFigures(calls, childCalls, exclusive, inclusive, squares, calls * probeCost));
  }

  private String groups(int open) {
    if (!lines.hasField()) {
      return "";
    }
    if (open < line.at() || !line.text(line.at(), open).equalsIgnoreCase("GROUP=")) {
      throw lines.expected("GROUP=\"...\" or the end of the line");
    }
    return line.text(open + 1, line.end() - 1);
  }

  /** Reads from the opening quote to the last quote before {@code limit}. */
  private String quotedName(int limit) {
    int from = line.at() + 1;
    int close = line.lastIndexOf('"', from, limit);
    if (line.peek() != '"' || close < 0) {
      throw lines.expected("a name in quotes, and figures");
    }
    line.moveTo(close + 1);
    return line.text(from, close);
  }

  private long blockSize(String keyword, String what) {
    int from = line.at();
    long size = lines.count(what);
    if (!lines.skipWord(keyword)) {
      throw lines.expectedAt(from, what);
    }
    lines.endOfLine();
    return size;
  }

  private List<UserEvent> events() {
    long count = blockSize("userevents", "'N userevents' or the end of the file");
    List<UserEvent> events = new ArrayList<>();
    boolean more = lines.next();
    if (more && line.peek() == '#') {
      more = lines.next();
    }
    for (; more && events.size() < count; more = lines.next()) {
      events.add(event());
    }
    if (more) {
      throw lines.expected("the end of the file after " + count + " user events");
    }
    if (events.size() < count) {
      throw lines.failure("the file ends after " + events.size() + " of " + count + " user events");
    }
    return events;
  }

  private UserEvent event() {
    UserEvent event =
        new UserEvent(
            quotedName(line.end()),
            lines.amount("the number of samples"),
            lines.anyNumber("the maximum"),
            lines.anyNumber("the minimum"),
            lines.anyNumber("the mean"),
            lines.anyNumber("the sum of squares"));
    lines.endOfLine();
    return event;
  }
}
