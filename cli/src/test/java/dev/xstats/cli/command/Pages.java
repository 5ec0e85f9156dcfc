package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertWithMessage;
import static dev.xstats.cli.command.Timelines.MS;
import static dev.xstats.cli.command.Timelines.US;

import dev.xstats.model.TaskReading;
import dev.xstats.model.WorkerReading;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Inputs and runs of {@code xstats report}. */
final class Pages {
  private static final Pattern DATA = Pattern.compile("type=\"application/gzip\">([^<]*)<");

  private Pages() {}

  /** Writes the page of a folder into it. */
  static Path of(Path folder) {
    Path page = folder.resolve("report.html");
    Run run = Run.xstats("report", folder, "-o", page);
    assertWithMessage(run.err()).that(run.status()).isEqualTo(0);
    return page;
  }

  /** Each value of the data in a folder's page, under a path such as {@code /job/rows/0/name}. */
  static Map<String, String> data(Path folder) throws IOException {
    Matcher packed = DATA.matcher(Files.readString(of(folder)));
    assertWithMessage("the page has data").that(packed.find()).isTrue();
    Map<String, String> values = new LinkedHashMap<>();
    try (InputStream in =
            new GZIPInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(packed.group(1))));
        JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), in)) {
      for (JsonToken token; (token = json.nextToken()) != null; ) {
        if (token.isScalarValue()) {
          values.put(json.streamReadContext().pathAsPointer().toString(), json.getString());
        }
      }
    }
    return values;
  }

  /** The values whose paths match, where {@code #} is any place in a list. */
  static List<String> at(Map<String, String> data, String path) {
    Pattern paths = Pattern.compile(path.replace("#", "\\d+"));
    return data.keySet().stream().filter(paths.asMatchPredicate()).map(data::get).toList();
  }

  /** A writer's 200 puts of 10 us, of which one waits 50 ms while another thread compacts. */
  static TimelineFile stalledWriter(int size) {
    TimelineFile file = new TimelineFile(0, size);
    TimelineFile.Track writer = file.thread(1, "writer");
    long now = 0;
    for (int put = 0; put < 200; put++) {
      writer.begin(now, "void db.Store.put(byte[])");
      if (put == 100) {
        writer.call(now, now + 50 * MS, "void db.Store.makeRoom()");
        now += 50 * MS;
      }
      writer.end(now + 10 * US);
      now += MS;
    }
    file.thread(2, "compactor")
        .idle(0, 90 * MS)
        .call(90 * MS, 150 * MS, "void db.Store.compact()")
        .idle(150 * MS, now);
    return file;
  }

  /** One second, in which one worker ran ten tasks for 200 ms in all. */
  static TaskReading tasks(String name) {
    List<Long> ran = List.of(0L, 0L, 10L, 0L, 10L, 10L, 0L, 0L, 0L, 0L);
    WorkerReading worker = new WorkerReading(name, ran, List.of(1000 * MS, 200 * MS, 0L, 0L));
    WorkerReading others = new WorkerReading("others", Collections.nCopies(10, 0L), List.of());
    return new TaskReading(name, false, false, 1000 * MS, List.of(worker), others, Map.of(), 0, 0);
  }
}
