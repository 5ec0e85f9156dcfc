package dev.xstats.lifecycle;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.config.Job;
import dev.xstats.config.ProfileSettings;
import dev.xstats.host.ThisProcess;
import dev.xstats.host.Warnings;
import dev.xstats.model.Metric;
import dev.xstats.model.Origin;
import dev.xstats.output.ProfileFolder;
import dev.xstats.output.TauText;
import dev.xstats.profile.Meters;
import dev.xstats.profile.ProbeCost;
import dev.xstats.profile.Profiler;
import dev.xstats.profile.ThreadProfile;
import dev.xstats.profile.Throttle;
import dev.xstats.text.Columns;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.InvalidPathException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Writes the profile of a run that has a folder for it. No probe takes this object's lock. */
final class ProfileReporter {
  private final ProfileSettings settings;
  private final Origin origin;
  private final ProfileFolder folder;
  private final Meters meters;
  private final Instant started = Instant.now();
  private final Set<String> warnedOf = ConcurrentHashMap.newKeySet();

  /** The metrics that have files. */
  @GuardedBy("this")
  private final Set<Metric> written = EnumSet.noneOf(Metric.class);

  @GuardedBy("this")
  private boolean finished;

  /** What the profiler had when this profile began. */
  @GuardedBy("this")
  private List<ThreadProfile> before = List.of();

  private ProfileReporter(
      ProfileSettings settings, Origin origin, ProfileFolder folder, Meters meters) {
    this.settings = settings;
    this.origin = origin;
    this.folder = folder;
    this.meters = meters;
  }

  /** Takes the folder, unless it cannot be written. */
  static Optional<ProfileReporter> open(ProfileSettings settings, Job job, Meters meters) {
    String name = settings.folder().orElseThrow();
    Origin origin = ThisProcess.origin(job.rank(), job.size());
    ProfileFolder folder;
    try {
      folder = ProfileFolder.open(name, job, settings.metrics().size() > 1);
    } catch (IOException | InvalidPathException | DirectoryIteratorException e) {
      Warnings.warn("cannot write " + name + " (" + e + "); there is no profile");
      return Optional.empty();
    }
    ProfileReporter reporter = new ProfileReporter(settings, origin, folder, meters);
    reporter.metricsToWrite();
    return Optional.of(reporter);
  }

  /** Leaves out what a profiler has recorded so far. */
  synchronized void beginNow(Profiler profiler) {
    before = profiler.read();
  }

  /** Replaces the files with the profile so far. */
  synchronized void dump(Profiler profiler) {
    try {
      write(profiler);
    } catch (IOException | DirectoryIteratorException e) {
      warnOnce("folder", "cannot write the profile in " + settings.folder().orElse("") + ": " + e);
    }
  }

  /** Writes the last profile. A second caller waits for the first. */
  synchronized void finish(Profiler profiler) {
    if (!finished) {
      dump(profiler);
      close();
    }
  }

  /** Lets another writer have the folder. */
  synchronized void close() {
    if (!finished) {
      finished = true;
      try {
        folder.release();
      } catch (IOException leftBehind) {
        // The lock file claims nothing once this process has ended.
      }
    }
  }

  @GuardedBy("this")
  private void write(Profiler profiler) throws IOException {
    List<ThreadProfile> profiles = ThreadProfile.since(before, profiler.read());
    TauText.Run run = new TauText.Run(attributes(), settings.tickNanos() > 0, Throttle.throttled());
    Set<Metric> metrics = metricsToWrite();
    for (Metric spoilt : new ArrayList<>(written)) {
      if (!metrics.contains(spoilt)) {
        folder.remove(spoilt);
        written.remove(spoilt);
      }
    }
    Map<List<Metric>, ProbeCost> costs = new HashMap<>();
    for (Metric metric : metrics) {
      int thread = 0;
      for (ThreadProfile profile : profiles) {
        if (profile.metrics().contains(metric)) {
          ProbeCost cost = costs.computeIfAbsent(profile.metrics(), profiler::measureCost);
          written.add(metric);
          folder.write(
              metric, thread++, out -> TauText.write(profile, metric, run, cost.of(metric), out));
        } else {
          warnOnce(
              "virtual",
              "the JVM gives no CPU time or allocation for a virtual thread, so only a profile of"
                  + " time has them");
        }
      }
    }
  }

  /** Those that were asked for and can be read; time, if that leaves none. */
  private Set<Metric> metricsToWrite() {
    Set<Metric> metrics = EnumSet.copyOf(settings.metrics());
    Set<Metric> missing = EnumSet.copyOf(metrics);
    missing.removeAll(meters.readable());
    metrics.removeAll(missing);
    if (!missing.isEmpty()) {
      List<String> names = missing.stream().map(m -> m.name().toLowerCase(Locale.ROOT)).toList();
      warnOnce(
          missing.toString(),
          "the profile leaves out "
              + String.join(" and ", names)
              + ": the JVM lacks the module jdk.management, or has that measurement switched off"
              + (metrics.isEmpty() ? "; it gives time instead" : ""));
    }
    return metrics.isEmpty() ? EnumSet.of(Metric.TIME) : metrics;
  }

  private Map<String, String> attributes() {
    Map<String, String> run = new LinkedHashMap<>();
    run.put("Starting Timestamp", micros(started));
    run.put("Timestamp", micros(Instant.now()));
    run.put("Hostname", origin.host());
    run.put("pid", Long.toString(origin.pid()));
    run.put("Command Line", origin.command());
    run.put("JVM", origin.jvm());
    run.put("XStats version", origin.library());
    run.put("XStats job size", Integer.toString(origin.size()));
    run.put("XStats profile depth", Integer.toString(settings.depth()));
    if (settings.tickNanos() > 0) {
      run.put(
          TauText.TICK,
          Columns.micros(settings.tickNanos()) + " us; calls are exact, and times are estimates");
    }
    if (settings.throttleNanos() > 0) {
      run.put("XStats throttle", Columns.micros(settings.throttleNanos()) + " us");
    }
    return run;
  }

  private static String micros(Instant time) {
    return Long.toString(ChronoUnit.MICROS.between(Instant.EPOCH, time));
  }

  private void warnOnce(String topic, String message) {
    if (warnedOf.add(topic)) {
      Warnings.warn(message);
    }
  }
}
