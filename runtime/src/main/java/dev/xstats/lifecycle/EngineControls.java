package dev.xstats.lifecycle;

import dev.xstats.metrics.Controls;
import dev.xstats.metrics.Metrics;
import dev.xstats.output.Report;
import dev.xstats.stats.TableRegistry;
import java.util.List;
import java.util.Map;

/** An engine as JMX sees it. */
record EngineControls(Engine engine) implements Controls {
  @Override
  public TableRegistry tables() {
    return engine.tables();
  }

  @Override
  public Metrics metrics() {
    return engine.reporter().metrics();
  }

  @Override
  public List<Switch> masks() {
    return List.of(
        new Switch("Stats", "counted", engine.tables()::mask, engine::setStatsMask),
        new Switch("Trace", "traced", engine.tracer()::mask, engine::setTraceMask),
        new Switch("Profile", "profiled", engine::profileMask, engine::setProfileMask));
  }

  @Override
  public String summary() {
    return engine.reporter().render(Report::asText);
  }

  @Override
  public String json() {
    return engine.reporter().render(report -> report.asJson(true));
  }

  @Override
  public Runnable startRecording(Map<String, String> settings) {
    return engine.startRecording(settings);
  }

  @Override
  public void dump() {
    engine.dump(false);
  }
}
