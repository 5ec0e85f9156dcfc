package dev.xstats.output;

import dev.xstats.model.OpenCall;
import dev.xstats.model.Origin;
import dev.xstats.model.RunState;
import dev.xstats.model.SettingValue;
import dev.xstats.model.Statistics;
import dev.xstats.text.JsonWriter;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The JSON report, as {@code docs/report.schema.json} describes it. Readers pass over members that
 * they do not know, so a new member needs no new version; a changed meaning does.
 */
public final class JsonReport {
  /** The value of {@code format}, which tells a report from other JSON. */
  public static final String FORMAT = "xstats-report";

  /** The version that is written, and the newest that can be read. */
  public static final int VERSION = 1;

  private JsonReport() {}

  /**
   * The text of a report.
   *
   * @param isFinal whether this process has no later report due in the same file
   */
  public static String of(Origin origin, RunState state, Statistics statistics, boolean isFinal) {
    JsonWriter json = new JsonWriter().block('{');
    json.name("format").value(FORMAT).name("version").value(VERSION).name("final").value(isFinal);
    writeOrigin(origin, json);
    writeState(state, json);
    json.name("tables").block('[');
    statistics.tables().forEach(new JsonTables(json)::write);
    json.end();
    writeTexts("unloadedTables", statistics.unloaded(), json);
    if (!state.taskProfilers().isEmpty()) {
      JsonTasks.write(state.taskProfilers(), json);
    }
    return json.end() + "\n";
  }

  /** A report's text as one line. Only its layout has line breaks, since strings escape theirs. */
  public static String onOneLine(String report) {
    return report.lines().map(String::stripLeading).collect(Collectors.joining("", "", "\n"));
  }

  private static void writeOrigin(Origin origin, JsonWriter json) {
    json.name("host").value(origin.host());
    json.name("pid").value(origin.pid());
    // Each copy of the runtime has its own copy of this class.
    json.name("copy").value(System.identityHashCode(JsonReport.class));
    json.name("program").value(origin.program());
    json.name("command").value(origin.command());
    json.name("jobId").value(origin.jobId());
    json.name("rank").value(origin.rank());
    json.name("size").value(origin.size());
    json.name("library").value(origin.library());
    json.name("jvm").value(origin.jvm());
    json.name("directory").value(origin.directory());
    json.name("processors").value(origin.processors());
    json.name("maxHeapBytes").value(origin.maxHeapBytes());
  }

  private static void writeState(RunState state, JsonWriter json) {
    json.name("epochMillis").value(state.epochMillis());
    json.name("runNanos").value(state.runNanos());
    json.name("periodNanos").value(state.periodNanos());
    json.name("masks").line('{');
    json.name("stats").value(state.statsMask()).name("trace").value(state.traceMask()).end();
    json.name("droppedEvents").value(state.droppedEvents());
    if (state.lostEvents() > 0) {
      json.name("lostEvents").value(state.lostEvents());
    }
    json.name("settings").block('[');
    for (SettingValue setting : state.settings()) {
      json.line('{').name("name").value(setting.name()).name("value").value(setting.value());
      json.name("source").value(setting.source()).end();
    }
    json.end();
    writeTexts("notes", state.notes(), json);
    if (!state.openCalls().isEmpty()) {
      json.name("openCalls").block('[');
      for (OpenCall call : state.openCalls()) {
        json.line('{').name("threadId").value(call.threadId()).name("thread").value(call.thread());
        json.name("name").value(call.name()).name("nanos").value(call.nanos()).end();
      }
      json.end();
    }
  }

  private static void writeTexts(String name, List<String> texts, JsonWriter json) {
    json.name(name).block('[');
    texts.forEach(json::value);
    json.end();
  }
}
