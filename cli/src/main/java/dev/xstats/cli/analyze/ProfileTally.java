package dev.xstats.cli.analyze;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.DataAccesses;
import dev.xstats.cli.model.ProfileKind;
import dev.xstats.cli.model.ThreadProfile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds up the profiles of a run as they are read. It grows with the names, not with the files. */
public final class ProfileTally {
  private final ProfileView view;
  private final Map<FunctionKey, FunctionTally> functions = new HashMap<>();
  private final Set<String> eventNames = new HashSet<>();
  private @Nullable ProfileKind kind;
  private DataAccesses accesses = DataAccesses.NONE;
  private int files;
  private double totalBase;
  private double minBase = Double.POSITIVE_INFINITY;
  private double maxBase;

  public ProfileTally(ProfileView view) {
    this.view = view;
  }

  /** Adds a profile, or throws {@link BadInputException} if it cannot be of the same run. */
  public void add(ThreadProfile profile) {
    if (kind != null && !kind.equals(profile.kind())) {
      throw new BadInputException(
          "is " + profile.kind().describe() + ", but the files before it are " + kind.describe());
    }
    kind = profile.kind();
    MergedProfile merged = new MergedProfile(profile, view);
    merged.rows().forEach(this::add);
    eventNames.addAll(merged.events().keySet());
    accesses = accesses.plus(profile.accesses());
    double base = merged.base();
    totalBase += base;
    minBase = Math.min(minBase, base);
    maxBase = Math.max(maxBase, base);
    files++;
  }

  private void add(FunctionKey key, ThreadProfile.Row row) {
    FunctionTally tally = functions.get(key);
    if (tally == null) {
      functions.put(key, new FunctionTally(row.function().named(key.name()), row.figures()));
    } else {
      tally.add(row.figures());
    }
  }

  /** The summary of the profiles so far, of which there must be one. */
  public ProfileSummary summary() {
    List<FunctionRow> total = new ArrayList<>();
    List<FunctionRow> min = new ArrayList<>();
    List<FunctionRow> max = new ArrayList<>();
    List<FunctionKey> keys = functions.keySet().stream().sorted().toList();
    for (FunctionKey key : keys) {
      FunctionTally tally = Objects.requireNonNull(functions.get(key));
      int index = total.size();
      total.add(tally.total(index));
      min.add(tally.min(index, files));
      max.add(tally.max(index, files));
    }
    return new ProfileSummary(
        view,
        Objects.requireNonNull(kind),
        files,
        new FunctionTable(total, keys.size(), totalBase),
        new FunctionTable(min, keys.size(), minBase),
        new FunctionTable(max, keys.size(), maxBase),
        eventNames.stream().sorted(ProfileNames::compare).toList(),
        accesses);
  }
}
