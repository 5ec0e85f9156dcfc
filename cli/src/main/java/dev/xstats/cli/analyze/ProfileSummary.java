package dev.xstats.cli.analyze;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.CallFigures;
import dev.xstats.cli.model.DataAccesses;
import dev.xstats.cli.model.ProfileFunction;
import dev.xstats.cli.model.ProfileKind;
import dev.xstats.cli.model.ThreadProfile;
import dev.xstats.cli.model.UserEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The profiles of a run taken together. Its tables and lists are in the order of the names.
 *
 * @param min each figure's least over the files, apart from the other figures; so too {@code max}
 */
public record ProfileSummary(
    ProfileView view,
    ProfileKind kind,
    int files,
    FunctionTable total,
    FunctionTable min,
    FunctionTable max,
    List<String> eventNames,
    DataAccesses accesses) {

  /**
   * Summarises one of the profiles that were added up, with its rows indexed among the names of
   * all.
   */
  public ThreadSummary ofThread(ThreadProfile profile) {
    MergedProfile merged = new MergedProfile(profile, view);
    List<FunctionRow> rows = new ArrayList<>();
    merged.rows().forEach((key, row) -> rows.add(listed(key, row.figures())));
    rows.sort(Comparator.comparingInt(FunctionRow::index));
    SortedMap<Integer, UserEvent> events = new TreeMap<>();
    for (UserEvent event : merged.events().values()) {
      if (event.samples() > 0) {
        events.put(
            found(Collections.binarySearch(eventNames, event.name(), ProfileNames::compare)),
            event);
      }
    }
    return new ThreadSummary(
        profile.thread(),
        profile.metadata(),
        new FunctionTable(rows, total.rows().size(), merged.base()),
        profile.events() == null ? null : events,
        profile.accesses());
  }

  private FunctionRow listed(FunctionKey key, CallFigures figures) {
    FunctionRow wanted =
        new FunctionRow(0, new ProfileFunction(key.name(), "", key.slot()), figures, 0);
    int index =
        found(
            Collections.binarySearch(total.rows(), wanted, Comparator.comparing(FunctionKey::of)));
    return new FunctionRow(index, total.rows().get(index).function(), figures, figures.deviation());
  }

  private static int found(int index) {
    if (index < 0) {
      throw new BadInputException("the file changed while it was being read");
    }
    return index;
  }
}
