package dev.xstats.it.support;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.util.List;

/** How a command ended. */
public record Outcome(int status, String out, String err) {
  /** Checks that it succeeded. */
  public Outcome succeeded() {
    assertWithMessage("exit status; output:\n%s%s", out, err).that(status).isEqualTo(0);
    return this;
  }

  /** Checks that it succeeded with nothing on stderr, and returns its stdout. */
  public String quietOut() {
    assertThat(succeeded().err).isEmpty();
    return out;
  }

  /** The warnings of XStats. */
  public List<String> warnings() {
    return err.lines().filter(line -> line.startsWith("XStats warning: ")).toList();
  }

  /** Checks that there was one warning, and returns it. */
  public String onlyWarning() {
    assertThat(warnings()).hasSize(1);
    return warnings().get(0);
  }
}
