package dev.xstats.profile;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.config.Letters;
import dev.xstats.config.Mask;
import dev.xstats.host.Gate;
import dev.xstats.host.GlobalGates;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A gate for each region, so that a throttle can switch it. Regions made by hand may be many and
 * short-lived, so they share a gate for each letter until there is a throttle. Scopes are only
 * names, so no class is kept alive. Until there is a profile, this loads neither the engine nor the
 * masks.
 */
public final class RegionGates {
  private static final int LETTERS = 26;

  /** The empty scope is that of the regions made by hand. Made late, to need no initialiser. */
  @GuardedBy("RegionGates.class")
  private static @Nullable Map<String, @Nullable Gate[]> byScope;

  @GuardedBy("RegionGates.class")
  private static @Nullable Gate @Nullable [] everOpen;

  /** The gates of regions that can be switched off singly, by name. Made late too. */
  @GuardedBy("RegionGates.class")
  private static @Nullable Map<String, OwnGates> byName;

  @GuardedBy("RegionGates.class")
  private static boolean isThrottling;

  /** The gates of the regions with one name. */
  private static final class OwnGates {
    final Map<String, @Nullable Gate[]> byScope = new HashMap<>(2);
    boolean isThrottled;
  }

  /** Those of each recording; null while there is no profile. */
  @GuardedBy("RegionGates.class")
  private static @Nullable List<Mask> masks;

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
      return gateIn(everOpen, "", region, false);
    }
    OwnGates own = isThrottling || !scope.isEmpty() ? ownGates(region.name()) : null;
    if (byScope == null) {
      byScope = new HashMap<>();
    }
    Map<String, @Nullable Gate[]> scopes = own != null ? own.byScope : byScope;
    @Nullable Gate[] gates = scopes.get(scope);
    if (gates == null) {
      gates = new Gate[LETTERS];
      scopes.put(scope, gates);
    }
    return gateIn(gates, scope, region, own != null && own.isThrottled);
  }

  /** Null for a new name once there are as many as a profile tells apart. */
  @GuardedBy("RegionGates.class")
  private static @Nullable OwnGates ownGates(String name) {
    Map<String, OwnGates> known = byName != null ? byName : new HashMap<>();
    byName = known;
    OwnGates own = known.get(name);
    if (own == null && known.size() < RegionNames.MOST) {
      own = new OwnGates();
      known.put(name, own);
    }
    return own;
  }

  @GuardedBy("RegionGates.class")
  private static Gate gateIn(
      @Nullable Gate[] gates, String scope, RegionName region, boolean isThrottled) {
    int index = region.category() - 'A';
    Gate gate = gates[index];
    if (gate == null) {
      gate = new Gate();
      gate.set(!isThrottled && isOn(scope, index));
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
    int letters = Letters.NONE;
    for (int i = 0; masks != null && i < masks.size(); i++) {
      Mask mask = masks.get(i);
      letters |= Letters.UNMASKED | (scope.isEmpty() ? mask.letters() : mask.lettersFor(scope));
    }
    return letters;
  }

  /** Switches every region, and those declared later; with no mask, every gate shuts. */
  static synchronized void apply(List<Mask> chosen) {
    masks = chosen.isEmpty() ? null : chosen;
    for (int letter = 0; everOpen != null && letter < LETTERS; letter++) {
      Gate gate = everOpen[letter];
      if (gate != null) {
        gate.set(isOn("", letter) || (masks != null && gate.isSetOpen()));
      }
    }
    if (byScope != null) {
      set(byScope, false);
    }
    isThrottling &= masks != null;
    if (byName != null) {
      for (OwnGates own : byName.values()) {
        own.isThrottled &= isThrottling;
        set(own.byScope, own.isThrottled);
      }
    }
    GlobalGates.PROFILE_VALUES.setLetters(lettersOf(""));
  }

  @GuardedBy("RegionGates.class")
  private static void set(Map<String, @Nullable Gate[]> scopes, boolean isThrottled) {
    for (Map.Entry<String, @Nullable Gate[]> scope : scopes.entrySet()) {
      for (int letter = 0; letter < LETTERS; letter++) {
        Gate gate = scope.getValue()[letter];
        if (gate != null) {
          gate.set(!isThrottled && isOn(scope.getKey(), letter));
        }
      }
    }
  }

  /**
   * Lets regions be throttled, of those made by hand only the later ones, until the profile stops.
   */
  static synchronized void giveEachItsOwnGate() {
    isThrottling = true;
  }

  /** Switches regions off until the profile stops, and returns whether any was on. */
  static synchronized boolean throttle(List<String> names) {
    boolean any = false;
    for (String name : names) {
      OwnGates own = isThrottling && byName != null ? byName.get(name) : null;
      if (own != null && !own.isThrottled) {
        own.isThrottled = true;
        set(own.byScope, true);
        any = true;
      }
    }
    return any;
  }

  /** The names of the regions that have been throttled. */
  static synchronized Set<String> throttled() {
    Set<String> names = new HashSet<>();
    if (byName != null) {
      for (Map.Entry<String, OwnGates> own : byName.entrySet()) {
        if (own.getValue().isThrottled) {
          names.add(own.getKey());
        }
      }
    }
    return names;
  }
}
