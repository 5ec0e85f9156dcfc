package dev.xstats.agent;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What {@code xstats record} has started in one copy of the runtime. The files that grow are
 * recordings of their own, so that each can end at its cap while the profile goes on.
 */
final class RuntimeRecording {
  private record Part(Path file, AutoCloseable recording) {}

  private final List<Part> parts = new ArrayList<>();
  private final Consumer<String> warnings;

  /** Starts the recordings; one that fails gives a warning. */
  RuntimeRecording(
      RuntimeCopy runtime,
      Path folder,
      Map<String, String> profileSettings,
      boolean traces,
      Consumer<String> warnings) {
    this.warnings = warnings;
    // Before the profile, whose calls it would otherwise see only the ends of.
    start(runtime, "timelinefile", folder.resolve("run.pftrace"), profileSettings);
    if (traces) {
      start(runtime, "tracefile", folder.resolve("trace.txt"), profileSettings);
    }
    Map<String, String> profile = new HashMap<>(profileSettings);
    profile.put("profiledir", folder.toString());
    start(runtime, "statsfile", folder.resolve("stats.json"), profile);
  }

  private void start(RuntimeCopy runtime, String setting, Path file, Map<String, String> others) {
    Map<String, String> settings = new HashMap<>(others);
    settings.put(setting, file.toString());
    settings.put("overflow", "drop");
    try {
      parts.add(0, new Part(file, runtime.startRecording(settings)));
    } catch (ReflectiveOperationException | RuntimeException e) {
      warnings.accept(
          "there is no " + file.getFileName() + ": " + (e.getCause() != null ? e.getCause() : e));
    }
  }

  /** Ends the timeline or the trace if it has reached its cap. */
  void enforceCaps() {
    for (Part part : List.copyOf(parts.subList(Math.min(1, parts.size()), parts.size()))) {
      if (bytesOf(part.file()) >= (long) RecordFolder.MOST_MEGABYTES << 20) {
        close(part);
        warnings.accept(
            part.file().getFileName()
                + " ends early, at its cap of "
                + RecordFolder.MOST_MEGABYTES
                + " MB; the report and the profile cover the whole recording");
      }
    }
  }

  /** In a parallel job, the runtime puts the rank before the name's extension. */
  private static long bytesOf(Path file) {
    String stem = file.getFileName().toString().split("\\.", -1)[0] + ".";
    File[] found = file.resolveSibling("").toFile().listFiles((in, name) -> name.startsWith(stem));
    return found == null || found.length == 0 ? 0 : found[0].length();
  }

  void close() {
    List.copyOf(parts).forEach(this::close);
  }

  private void close(Part part) {
    parts.remove(part);
    try {
      part.recording().close();
    } catch (Exception | LinkageError | VirtualMachineError e) {
      warnings.accept(part.file().getFileName() + " may lack its end: " + e);
    }
  }
}
