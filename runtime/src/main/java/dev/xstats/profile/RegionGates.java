package dev.xstats.profile;

import dev.xstats.config.Letters;
import dev.xstats.config.Mask;
import dev.xstats.host.Gate;
import dev.xstats.host.GlobalGates;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A gate for each scope and letter that has a region. Scopes are only names, so no class is kept
 * alive. Until there is a profile, this loads neither the engine nor the masks.
 */
public final class RegionGates {
  private static final int LETTERS = 26;

  /** The empty scope is that of the regions made by hand. */
  private static final Map<String, @Nullable Gate[]> BY_SCOPE = new HashMap<>();

  private static final @Nullable Gate[] EVER_OPEN = new Gate[LETTERS];

  private static @Nullable Mask mask;

  private RegionGates() {}

  /** The gate of a region. */
  public static synchronized Gate of(String scope, Label label) {
    @Nullable Gate[] gates = BY_SCOPE.get(scope);
    if (gates == null) {
      gates = new Gate[LETTERS];
      BY_SCOPE.put(scope, gates);
    }
    return gateIn(gates, scope, label);
  }

  /** A gate that opens before that of a region made by hand, and never shuts. */
  public static synchronized Gate everOpen(Label label) {
    return gateIn(EVER_OPEN, "", label);
  }

  private static Gate gateIn(@Nullable Gate[] gates, String scope, Label label) {
    int index = label.category() - 'A';
    Gate gate = gates[index];
    if (gate == null) {
      gate = new Gate();
      gate.set(isOn(scope, index));
      gates[index] = gate;
    }
    return gate;
  }

  private static boolean isOn(String scope, int letter) {
    return (lettersOf(scope) >> letter & 1) != 0;
  }

  private static int lettersOf(String scope) {
    if (mask == null) {
      return Letters.NONE;
    }
    return Letters.UNMASKED | (scope.isEmpty() ? mask.letters() : mask.lettersFor(scope));
  }

  /** Switches every region, and those declared later. */
  static synchronized void apply(Mask chosen) {
    mask = chosen;
    for (int letter = 0; letter < LETTERS; letter++) {
      Gate gate = EVER_OPEN[letter];
      if (gate != null && isOn("", letter)) {
        gate.set(true);
      }
    }
    for (Map.Entry<String, @Nullable Gate[]> scope : BY_SCOPE.entrySet()) {
      for (int letter = 0; letter < LETTERS; letter++) {
        Gate gate = scope.getValue()[letter];
        if (gate != null) {
          gate.set(isOn(scope.getKey(), letter));
        }
      }
    }
    GlobalGates.PROFILE_VALUES.setLetters(lettersOf(""));
  }
}
