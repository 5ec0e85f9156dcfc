package dev.xstats.output;

import dev.xstats.event.EventCursor;
import dev.xstats.model.RowName;
import dev.xstats.profile.RegionNames;
import dev.xstats.text.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the names and source lines of one timeline as they come, which keeps the iids short. */
final class TimelineNames {
  static final int IDLE = 1;
  static final int PAUSE = 2;
  static final int SEND = 3;
  static final int RECEIVE = 4;

  /** Keeps a program that invents line numbers from filling the heap. */
  private static final int MOST_LOCATIONS = 65_536;

  /** The names, by iid. */
  private final List<String> texts =
      new ArrayList<>(List.of("", "idle", "waiting for the XStats writer", "send", "receive"));

  // The iids, or 0, by the numbers that events have.
  private int[] ofRegions = {};
  private int[] ofRows = {};
  private int[] ofTasks = {};

  private final Map<Long, Integer> locations = new HashMap<>();
  private long lastPosition;
  private int lastLocation;

  String text(int iid) {
    return texts.get(iid);
  }

  int ofRegion(EventCursor event) {
    int id = event.nameId();
    if (lacks(ofRegions, id)) {
      ofRegions = add(ofRegions, id, RegionNames.get(id).name());
    }
    return ofRegions[id];
  }

  int ofRow(EventCursor event) {
    int id = event.nameId();
    if (lacks(ofRows, id)) {
      ofRows = add(ofRows, id, rowName(event.row(), null));
    }
    return ofRows[id];
  }

  int ofTask(EventCursor event) {
    int id = event.nameId();
    if (lacks(ofTasks, id)) {
      ofTasks = add(ofTasks, id, event.taskName());
    }
    return ofTasks[id];
  }

  private static boolean lacks(int[] iids, int id) {
    return id >= iids.length || iids[id] == 0;
  }

  private int[] add(int[] iids, int id, String text) {
    int[] roomy = id < iids.length ? iids : Arrays.copyOf(iids, 2 * id + 1);
    texts.add(Messages.truncate(text));
    roomy[id] = texts.size() - 1;
    return roomy;
  }

  static String rowName(RowName row, @Nullable String instance) {
    String target = instance == null ? row.label() : (row.label() + " @").stripLeading() + instance;
    return row.table() + "." + row.row().name() + (target.isEmpty() ? "" : "{" + target + "}");
  }

  /** The iid of an event's source line, or 0 if it has none or is one too many. */
  int ofLocation(EventCursor event) {
    if (!event.hasPosition()) {
      return 0;
    }
    if (event.position() != lastPosition) {
      if (locations.size() < MOST_LOCATIONS) {
        locations.putIfAbsent(event.position(), locations.size() + 1);
      }
      lastLocation = locations.getOrDefault(event.position(), 0);
      lastPosition = event.position();
    }
    return lastLocation;
  }
}
