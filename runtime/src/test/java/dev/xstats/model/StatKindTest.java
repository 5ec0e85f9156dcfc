package dev.xstats.model;

import static com.google.common.truth.Truth.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class StatKindTest {
  @Test
  void shouldHaveTheKindsOfTheAnnotations() {
    assertThat(Arrays.toString(StatKind.values()))
        .isEqualTo(Arrays.toString(dev.xstats.annotations.StatKind.values()));
  }
}
