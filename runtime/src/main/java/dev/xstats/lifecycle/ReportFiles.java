package dev.xstats.lifecycle;

import dev.xstats.config.Settings;
import dev.xstats.output.Outputs;
import org.jspecify.annotations.Nullable;

/** The statistics and trace files of one recording, which only the {@link Reporter} writes to. */
final class ReportFiles {
  final Settings settings;
  final Outputs outputs;

  /** Null if its reports cover the time since the last reset. */
  final @Nullable OwnPeriod period;

  /** Set once the last report has been written. */
  volatile boolean isFinished;

  ReportFiles(Settings settings, @Nullable OwnPeriod period) {
    this.period = period;
    this.settings = settings;
    this.outputs = new Outputs(settings.job(), settings.rotation());
  }
}
