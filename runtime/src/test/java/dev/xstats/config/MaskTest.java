package dev.xstats.config;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaskTest {
  private static final Map<Character, String> CATEGORIES =
      Map.of('B', "borrow", 'R', "Remote gets");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GP                  | GP
          p, g                | GP
          hzHPP               | PHZ
          ^X                  | ^X
          ' ^ x i '           | ^XI
          ALL                 | all
          *                   | all
          ^                   | all
          Off                 | none
          none                | none
          ''                  | none
          U                   | none
          gp; Net = ^x ;      | GP;Net=^X
          com.acme.*=all      | none;com.acme.*=all
          g, @borrow          | G,@borrow
          ^@borrow @wait      | ^@borrow,@wait
          """)
  void readsAMaskAsPeopleTypeIt(String typed, String canonical) {
    assertThat(Mask.parse(typed).toString()).isEqualTo(canonical);
    assertThat(Mask.parse(canonical).toString()).isEqualTo(canonical);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "G1", "G^P", "^^G", "GP;X", "=G", "Net=G=P", "a.*.b=G", "Net.=G", "é", "**", "@", "all,@a"
      })
  void refusesABadMaskAndSaysWhatIsAllowed(String typed) {
    var refusal = assertThrows(IllegalArgumentException.class, () -> Mask.parse(typed));
    assertThat(refusal).hasMessageThat().contains(Mask.SYNTAX);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @borrow            | B
          G,@BORROW          | GB
          @remote-gets       | R
          @other             | ''
          Pool=@borrow;Net=G | B
          """)
  void aNameStandsForItsLetterInEachTable(String mask, String letters) {
    assertThat(Letters.format(Mask.parse(mask).lettersFor("a.Pool", CATEGORIES)))
        .isEqualTo(letters);
  }

  @Test
  void aComplementTakesNamesAway() {
    assertThat(Mask.parse("^X,@borrow").lettersFor("a.Pool", CATEGORIES))
        .isEqualTo(Mask.parse("^XB").letters());
  }

  @Test
  void lettersThatSpellANameStayLettersWithOneWarning() {
    Mask mask = Mask.parse("borrow");

    assertThat(mask.lettersFor("a.Pool", CATEGORIES)).isEqualTo(Mask.parse("BORW").letters());
    assertThat(mask.takeWarning("a.Pool", CATEGORIES).orElseThrow()).contains("@borrow");
    assertThat(mask.takeWarning("a.Pool", CATEGORIES)).isEmpty();
    assertThat(Mask.parse("BR").takeWarning("a.Pool", CATEGORIES)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "com.acme.Net, A",
    "com.acme.io.Net, B",
    "com.acme.io.Disk, C",
    "com.acme.Disk, D",
    "com.acme.deep.er.Disk, D",
    "com.acmeco.Disk, G",
    "org.plain.Disk, E",
    "Disk, G"
  })
  void aTableTakesTheMostSpecificScope(String table, String letters) {
    Mask mask = Mask.parse("G;com.acme.Net=A;net=B;com.acme.io.*=C;com.acme.*=D;org.plain=E");
    assertThat(Letters.format(mask.lettersFor(table))).isEqualTo(letters);
  }

  @Test
  void onlyNoneLeavesOutU() {
    assertThat(Letters.contains(Mask.parse("G").letters(), 'U')).isTrue();
    assertThat(Letters.contains(Mask.parse("^U").letters(), 'U')).isTrue();
    assertThat(Letters.contains(Mask.parse("none").letters(), 'U')).isFalse();
  }

  @Test
  void spellsLettersInGasnetsOrder() {
    assertThat(Mask.ALL.spelledOut()).isEqualTo("GPRSWXBLAIOCDNHEFJKMQTVYZ");
  }

  @Test
  void noOtherCharacterPassesForALetter() {
    for (int c = 0; c <= Character.MAX_VALUE; c++) {
      boolean letter = (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
      assertThat(Letters.of((char) c) != Letters.NONE).isEqualTo(letter);
    }
  }
}
