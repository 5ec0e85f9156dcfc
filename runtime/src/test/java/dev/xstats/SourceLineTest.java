package dev.xstats;

import static com.google.common.truth.Truth.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SourceLineTest {
  @AfterEach
  void clear() {
    SourceLine.clear();
    assertThat(here()).isEqualTo("none");
  }

  private static String here() {
    return SourceLine.current().map(SourceLine::toString).orElse("none");
  }

  @Test
  void theOutermostFreezeWinsAndItsPositionStaysAfterwards() {
    SourceLine.set("Client.java", 12);
    SourceLine.freeze();
    SourceLine.set("Layer.java", 1);
    SourceLine.freeze();
    SourceLine.clear();
    SourceLine.unfreeze();
    SourceLine.set("Layer.java", 2);
    SourceLine.unfreeze();
    assertThat(here()).isEqualTo("Client.java:12");
    SourceLine.set(null, 13);
    assertThat(here()).isEqualTo("Client.java:13");
  }

  @Test
  void aScopeRestoresWhatWasThere() {
    SourceLine.set("Main.java", 1);
    try (var outer = SourceLine.at("Client.java", 12)) {
      try (var inner = SourceLine.at("Layer.java", 2)) {
        assertThat(here()).isEqualTo("Client.java:12");
        SourceLine.freeze();
      }
      SourceLine.set("Layer.java", 3);
      assertThat(here()).isEqualTo("Client.java:12");
    }
    assertThat(here()).isEqualTo("Main.java:1");
  }

  @Test
  void scopesClosedOutOfOrderOrTwiceLeaveNothingFrozen() {
    SourceLine.Scope outer = SourceLine.at("Client.java", 12);
    SourceLine.Scope inner = SourceLine.at("Layer.java", 2);
    outer.close();
    inner.close();
    assertThat(here()).isEqualTo("none");
    SourceLine.set("Main.java", 1);
    outer.close();
    assertThat(here()).isEqualTo("Main.java:1");
  }

  @Test
  void eachThreadHasItsOwn() {
    try (var scope = SourceLine.at("Client.java", 12)) {
      Supplier<String> elsewhere =
          () -> {
            scope.close();
            return here();
          };
      assertThat(CompletableFuture.supplyAsync(elsewhere, task -> new Thread(task).start()).join())
          .isEqualTo("none");
      assertThat(here()).isEqualTo("Client.java:12");
    }
  }
}
