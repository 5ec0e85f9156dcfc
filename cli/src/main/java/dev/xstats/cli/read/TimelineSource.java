package dev.xstats.cli.read;

import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.TimelineListener;
import java.util.List;
import java.util.function.LongConsumer;

/** The files of one run's timeline. {@link TimelineFinder} makes one. */
public interface TimelineSource {
  List<InputFile> files();

  /** The files that hold events. Each can be read without the others. */
  List<InputFile> parts();

  /** A source of some of the parts, at least one. */
  TimelineSource only(List<InputFile> parts);

  /**
   * Streams every event to a listener. A later pass stops where the first did, so it gives the same
   * events even if a running program has added more.
   *
   * @param progress is told the size of each batch of stored bytes
   */
  void read(TimelineListener listener, HeapBudget budget, Notices notices, LongConsumer progress);

  /** The dumps of rings that {@link #read} passes over for newer ones, each as a source. */
  default List<TimelineSource> older() {
    return List.of();
  }
}
