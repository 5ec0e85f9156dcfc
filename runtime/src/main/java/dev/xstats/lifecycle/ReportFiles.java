package dev.xstats.lifecycle;

import dev.xstats.config.Settings;
import dev.xstats.output.Outputs;

/** The statistics and trace files of one recording, which only the {@link Reporter} writes to. */
final class ReportFiles {
  final Settings settings;
  final Outputs outputs;

  /** Set once the last report has been written. */
  volatile boolean isFinished;

  ReportFiles(Settings settings) {
    this.settings = settings;
    this.outputs = new Outputs(settings.job());
  }
}
