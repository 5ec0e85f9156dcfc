package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.RankReport;
import dev.xstats.model.OpenCall;
import dev.xstats.model.Origin;
import dev.xstats.model.RunState;
import dev.xstats.model.SettingValue;
import dev.xstats.output.JsonReport;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.LongConsumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;

/** Reads JSON reports of this and every earlier version. Unknown members are passed over. */
public final class ReportReader implements InputKind {
  private static final String HOW_TO_GET_ONE =
      "a run writes one if its XSTATS_STATSFILE ends in .json";

  static final JsonFactory JSON = new JsonFactory();

  @Override
  public String plural() {
    return "JSON reports";
  }

  @Override
  public boolean recognizes(InputFile file) {
    return isReport(file) || PeriodLines.hasUsualName(Inputs.name(file.path()));
  }

  /**
   * Whether a file is a JSON report. A damaged JSON file may be one, so it is taken, and reading it
   * says what is wrong.
   */
  static boolean isReport(InputFile file) {
    String name = Inputs.name(file.path()).toLowerCase(Locale.ROOT);
    if (name.startsWith(".") || !(name.endsWith(".json") || name.endsWith(".json.gz"))) {
      return false;
    }
    try (InputStream in = file.open(bytes -> {});
        JsonParser parser = JSON.createParser(ObjectReadContext.empty(), in)) {
      if (parser.nextToken() == JsonToken.START_ARRAY) {
        return false;
      }
      while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
        boolean isFormat = parser.currentName().equals("format");
        parser.nextToken();
        if (isFormat) {
          return JsonReport.FORMAT.equals(parser.getString());
        }
        parser.skipChildren();
      }
      return parser.currentToken() != JsonToken.END_OBJECT;
    } catch (IOException | JacksonException damaged) {
      return !PerfettoFiles.isTimeline(file);
    }
  }

  /**
   * Reads one file.
   *
   * @param progress is told the size of each batch of stored bytes
   * @throws BadInputException if it is not a whole report of a version that is known
   */
  public RankReport read(InputFile file, LongConsumer progress) {
    return report(file.toString(), parse(file, progress));
  }

  /** Reads a report that came from no file; {@code source} names it in messages. */
  public RankReport read(String source, String text) {
    return report(source, parse(source, text));
  }

  static Json parse(String source, String text) {
    try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text)) {
      parser.nextToken();
      return Json.read(source, parser);
    } catch (StreamReadException atTheFirstToken) {
      throw new BadInputException(source + ":1:1: not JSON", atTheFirstToken);
    }
  }

  static RankReport report(String file, Json report) {
    if (!JsonReport.FORMAT.equals(report.findText("format"))) {
      throw report.bad("not an XStats report, which has \"format\": \"" + JsonReport.FORMAT + "\"");
    }
    long version = report.get("version").number(1, Long.MAX_VALUE);
    if (version > JsonReport.VERSION) {
      throw new BadInputException(
          file
              + ": the report has format version "
              + version
              + ", and this xstats reads up to version "
              + JsonReport.VERSION
              + "; use a newer xstats");
    }
    return new RankReport(
        file,
        report.get("final").isTrue(),
        origin(report),
        state(report),
        ReportTables.read(report.get("tables")),
        texts(report.get("unloadedTables")));
  }

  private Json parse(InputFile file, LongConsumer progress) {
    try (InputStream in = file.open(progress);
        JsonParser parser = JSON.createParser(ObjectReadContext.empty(), in)) {
      JsonToken first = parser.nextToken();
      if (first == null) {
        throw new BadInputException(file + ":1:1: the file is empty");
      }
      if (first != JsonToken.START_OBJECT) {
        throw notJson(file);
      }
      return Json.read(file.toString(), parser);
    } catch (StreamReadException atTheFirstToken) {
      throw notJson(file);
    } catch (JacksonIOException e) {
      throw unreadable(file, Objects.requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  private static BadInputException notJson(InputFile file) {
    return new BadInputException(
        file + ":1:1: not a JSON report, which begins with {; " + HOW_TO_GET_ONE);
  }

  private static BadInputException unreadable(InputFile file, IOException cause) {
    return cause instanceof EOFException
        ? new BadInputException(file + ":1:1: the file is cut here", cause)
        : IoErrors.at(file, cause);
  }

  private static Origin origin(Json report) {
    int size = report.get("size").positiveInt();
    return new Origin(
        report.get("host").text(),
        report.get("pid").natural(),
        report.get("program").text(),
        report.get("command").text(),
        report.findText("jobId"),
        (int) report.get("rank").number(0, size - 1),
        size,
        report.get("library").text(),
        report.get("jvm").text(),
        report.get("directory").text(),
        report.get("processors").positiveInt(),
        report.get("maxHeapBytes").natural());
  }

  private static RunState state(Json report) {
    Json lost = report.find("lostEvents");
    Json open = report.find("openCalls");
    return new RunState(
        report.get("epochMillis").signed(),
        report.get("runNanos").natural(),
        report.get("periodNanos").natural(),
        report.get("masks").get("stats").text(),
        report.get("masks").get("trace").text(),
        report.get("droppedEvents").natural(),
        lost == null ? 0 : lost.natural(),
        report.get("settings").elements().stream().map(ReportReader::setting).toList(),
        texts(report.get("notes")),
        ReportTasks.read(report.find("taskProfilers")),
        open == null ? List.of() : open.elements().stream().map(ReportReader::openCall).toList());
  }

  private static OpenCall openCall(Json call) {
    return new OpenCall(
        call.get("threadId").signed(),
        call.get("thread").text(),
        call.get("name").text(),
        call.get("nanos").natural());
  }

  private static SettingValue setting(Json setting) {
    return new SettingValue(
        setting.get("name").text(),
        setting.findText("value"),
        setting.get("source").constantOf(SettingValue.Source.values()));
  }

  private static List<String> texts(Json array) {
    return array.elements().stream().map(Json::text).toList();
  }
}
