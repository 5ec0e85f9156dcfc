package dev.xstats.profile;

import dev.xstats.config.Letters;
import dev.xstats.config.Mask;
import dev.xstats.host.Gate;
import dev.xstats.host.GlobalGates;
import dev.xstats.host.GuardedBy;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A gate for each scope and letter that has a region. Scopes are only names, so no class is kept
 * alive. Until there is a profile, this loads neither the engine nor the masks.
 */
public final class RegionGates {
  private static final int LETTERS = 26;

  /** The empty scope is that of the regions made by hand. Made late, to need no initialiser. */
  @GuardedBy("RegionGates.class")
  private static @Nullable Map<String, @Nullable Gate[]> byScope;

  @GuardedBy("RegionGates.class")
  private static @Nullable Gate @Nullable [] everOpen;

  /** Null while there is no profile. */
  @GuardedBy("RegionGates.class")
  private static @Nullable Mask mask;

  private RegionGates() {}

  /**
   * The gate of a region.
   *
   * @param scope the class that the region is in; empty for a region made by hand; or null for a
   *     gate that opens before that of such a region, and shuts only with the profile
   */
  public static synchronized Gate of(@Nullable String scope, RegionName region) {
    if (scope == null) {
      everOpen = everOpen != null ? everOpen : new Gate[LETTERS];
      return gateIn(everOpen, "", region);
    }
    if (byScope == null) {
      byScope = new HashMap<>();
    }
    @Nullable Gate[] gates = byScope.get(scope);
    if (gates == null) {
      gates = new Gate[LETTERS];
      byScope.put(scope, gates);
    }
    return gateIn(gates, scope, region);
  }

  @GuardedBy("RegionGates.class")
  private static Gate gateIn(@Nullable Gate[] gates, String scope, RegionName region) {
    int index = region.category() - 'A';
    Gate gate = gates[index];
    if (gate == null) {
      gate = new Gate();
      gate.set(isOn(scope, index));
      gates[index] = gate;
    }
    return gate;
  }

  @GuardedBy("RegionGates.class")
  private static boolean isOn(String scope, int letter) {
    return (lettersOf(scope) >> letter & 1) != 0;
  }

  @GuardedBy("RegionGates.class")
  private static int lettersOf(String scope) {
    if (mask == null) {
      return Letters.NONE;
    }
    return Letters.UNMASKED | (scope.isEmpty() ? mask.letters() : mask.lettersFor(scope));
  }

  /** Switches every region, and those declared later; null shuts every gate. */
  static synchronized void apply(@Nullable Mask chosen) {
    mask = chosen;
    for (int letter = 0; everOpen != null && letter < LETTERS; letter++) {
      Gate gate = everOpen[letter];
      if (gate != null) {
        gate.set(isOn("", letter) || (chosen != null && gate.isSetOpen()));
      }
    }
    if (byScope != null) {
      for (Map.Entry<String, @Nullable Gate[]> scope : byScope.entrySet()) {
        for (int letter = 0; letter < LETTERS; letter++) {
          Gate gate = scope.getValue()[letter];
          if (gate != null) {
            gate.set(isOn(scope.getKey(), letter));
          }
        }
      }
    }
    GlobalGates.PROFILE_VALUES.setLetters(lettersOf(""));
  }
}
