package dev.xstats.text;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

class MessagesTest {
  @Test
  void truncatesAtGasnetsLimitButNotInsideACharacter() {
    assertThat(Messages.truncate("x".repeat(1018))).hasLength(1018);
    assertThat(Messages.truncate("x".repeat(1019))).isEqualTo("x".repeat(1019) + "...");
    assertThat(Messages.truncate("😀".repeat(600))).isEqualTo("😀".repeat(509) + "...");
  }

  @Test
  void noLaterLineOfAMessageStartsAtTheMargin() {
    assertThat(
            Escapes.indented(
                "a\n0(1) 0.1s> (P) PUT: sz = 8\r\n\n  b\rc\u001b\nGASNET_TRACE_ENTERREGION\n"))
        .isEqualTo(
            "a\n 0(1) 0.1s> (P) PUT: sz = 8\n \n  b\\rc\\u001b\n GASNET\\u005fTRACE_ENTERREGION");
  }
}
