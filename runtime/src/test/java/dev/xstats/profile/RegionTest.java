package dev.xstats.profile;

import static com.google.common.collect.Iterables.getOnlyElement;
import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.profile.Row.ofMillis;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.xstats.Profile;
import dev.xstats.Region;
import dev.xstats.config.Mask;
import dev.xstats.model.Metric;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RegionTest extends WithProfiler {
  @Test
  void aCallerOfTwoCallsHasTheirTimeOnlyInItsInclusiveTime() {
    call(A, 10, () -> call(B, 5), () -> call(B, 5));
    assertThat(rows())
        .containsExactly(
            "a",
            ofMillis(1, 2, 10, 20),
            "b",
            ofMillis(2, 0, 10, 10),
            "a>b",
            ofMillis(2, 0, 10, 10));
    assertThat(Row.all(onlyThread(), Metric.CPU)).containsEntry("a", ofMillis(1, 2, 5, 10));
    assertThat(profiler.takeWarnings()).isEmpty();
  }

  @Test
  void regionsOfOneNameAreOneRowAndEndEachOther() {
    A.begin();
    clock.spendMillis(3);
    Region.of('H', "a").end();
    call(Region.of('H', "a"), 4);
    assertThat(rows()).containsExactly("a", ofMillis(2, 0, 7, 7));
    assertThat(profiler.takeWarnings()).isEmpty();
  }

  @Test
  void callsStillRunningCountUpToEachDump() {
    A.begin();
    clock.spendMillis(2);
    B.begin();
    clock.spendMillis(3);
    assertThat(rows()).containsAtLeast("a", ofMillis(1, 1, 2, 5), "b", ofMillis(1, 0, 3, 3));
    clock.spendMillis(4);
    B.end();
    A.end();
    clock.spendMillis(100);
    assertThat(rows()).containsAtLeast("a", ofMillis(1, 1, 2, 9), "b", ofMillis(1, 0, 7, 7));
  }

  @Test
  void anExceptionClosesTheRegionsThatItLeaves() {
    Runnable failure =
        () -> {
          throw new IllegalStateException();
        };
    assertThrows(IllegalStateException.class, () -> call(A, 1, () -> call(B, 2, failure)));
    call(B, 4);
    assertThat(rows())
        .containsExactly(
            "a", ofMillis(1, 1, 1, 3), "b", ofMillis(2, 0, 6, 6), "a>b", ofMillis(1, 0, 2, 2));
  }

  @Test
  void recursionCountsItsInclusiveTimeOnce() {
    call(A, 1, () -> call(A, 1, () -> call(A, 1, () -> call(A, 1, () -> call(A, 1)))));
    assertThat(rows()).containsAtLeast("a", ofMillis(5, 4, 5, 5), "a>a", ofMillis(1, 1, 1, 4));
  }

  @Test
  void endingAnOuterRegionFirstClosesBothWithOneWarning() {
    for (int time = 0; time < 2; time++) {
      A.begin();
      B.begin();
      clock.spendMillis(2);
      A.end();
      clock.spendMillis(50);
      B.end();
    }
    assertThat(rows()).containsAtLeast("a", ofMillis(2, 2, 0, 4), "b", ofMillis(2, 0, 4, 4));
    assertThat(getOnlyElement(profiler.takeWarnings()))
        .startsWith("region 'a' was closed while 'b' was open inside it");
    A.end();
    assertThat(profiler.takeWarnings()).isEmpty();
  }

  @Test
  void aScopeThatWasClosedFromOutsideClosesNoLaterCall() {
    Region.Scope outer = A.enter();
    Region.Scope inner = B.enter();
    outer.close();
    call(A, 1, () -> call(C, 2, inner::close, () -> clock.spendMillis(4)));
    assertThat(rows()).containsEntry("a>c", ofMillis(1, 0, 6, 6));
  }

  @Test
  void anEndWithNoBeginIsIgnored() {
    call(A, 1, B::end, () -> clock.spendMillis(2));
    assertThat(rows()).containsExactly("a", ofMillis(1, 0, 3, 3));
    assertThat(getOnlyElement(profiler.takeWarnings())).contains("'b' was ended on a thread where");
  }

  @Test
  void aScopeClosedByAnotherThreadStaysOpen() {
    Region.Scope scope = A.enter();
    onNewThread(scope::close);
    clock.spendMillis(2);
    scope.close();
    assertThat(rows()).containsExactly("a", ofMillis(1, 0, 2, 2));
    assertThat(getOnlyElement(profiler.takeWarnings())).contains("did not open it");
  }

  @Test
  void aRegionThatItsThreadNeverClosedStopsCounting() {
    onNewThread(
        () -> {
          A.begin();
          call(B, 3);
        });
    clock.spendMillis(100);
    assertThat(rows()).containsEntry("a", ofMillis(1, 1, 0, 3));
    assertThat(getOnlyElement(profiler.takeWarnings())).contains("'worker' ended with region 'a'");
  }

  private void mask(String mask) {
    profiler.setMasks(List.of(Mask.parse(mask)));
  }

  @Test
  void aMaskedRegionsTimeGoesToItsCallerAndUIsAlwaysOn() {
    mask("^C");
    call(A, 1, () -> call(C, 2, () -> call(B, 4)));
    mask("none");
    call(A, 8);
    call(Region.of('u', "u"), 16);
    assertThat(rows())
        .containsExactly(
            "a", ofMillis(1, 1, 3, 7),
            "b", ofMillis(1, 0, 4, 4),
            "a>b", ofMillis(1, 0, 4, 4),
            "u", ofMillis(1, 0, 16, 16));
  }

  @Test
  void aScopeStaysAsItBeganWhenTheMaskChanges() {
    call(A, 1, () -> mask("none"), () -> call(A, 2, () -> mask("all")), () -> call(B, 4));
    clock.spendMillis(100);
    assertThat(rows()).containsEntry("a", ofMillis(1, 1, 3, 7));
    assertThat(profiler.takeWarnings()).isEmpty();
  }

  @Test
  void beginAndEndStayPairedWhenTheMaskChangesInRecursion() {
    mask("none");
    A.begin();
    mask("all");
    A.begin();
    B.begin();
    mask("none");
    A.begin();
    mask("all");
    A.begin();
    for (Region region : List.of(A, A, B, A, A)) {
      clock.spendMillis(1);
      region.end();
      mask("none");
    }
    assertThat(rows())
        .containsExactly(
            "a", ofMillis(2, 1, 2, 4),
            "b", ofMillis(1, 1, 2, 3),
            "a>b", ofMillis(1, 1, 2, 3),
            "a>b>a", ofMillis(1, 0, 1, 1));
    assertThat(profiler.takeWarnings()).isEmpty();
  }

  @Test
  void callsPastTheMostThatMayBeOpenAreCountedAndStayPaired() {
    int calls = CallStack.MOST_OPEN + 5;
    start(clock, 1);
    for (int i = 0; i < calls; i++) {
      A.begin();
    }
    for (int i = 0; i < calls; i++) {
      clock.spendMillis(1);
      A.end();
    }
    clock.spendMillis(1);
    assertThat(rows()).containsExactly("a", ofMillis(calls, calls - 1, calls, calls));
    assertThat(getOnlyElement(profiler.takeWarnings())).contains("inside 100000 open calls");
  }

  @Test
  void pathsPastTheLimitStillCountInTheFlatRows() {
    Region[] regions = new Region[400];
    for (int i = 0; i < regions.length; i++) {
      regions[i] = Region.of('H', "r" + i);
    }
    for (Region outer : regions) {
      outer.begin();
      for (Region inner : regions) {
        call(inner, 1);
      }
      outer.end();
    }
    Map<String, Row> rows = rows();
    assertThat(rows.keySet().stream().filter(name -> name.contains(">")).count())
        .isEqualTo(CallPaths.MOST - 250);
    for (int i = 0; i < regions.length; i++) {
      assertThat(rows).containsEntry("r" + i, ofMillis(401, 400, 400, 799));
    }
    assertThat(getOnlyElement(profiler.takeWarnings())).contains("over 100000 call paths");
  }

  @Test
  void aUserEventHasItsSamplesFiguresAndFollowsTheMask() {
    mask("H");
    for (double value : new double[] {4, -2, Double.NaN, 10, Double.POSITIVE_INFINITY}) {
      Profile.value('H', "size", value);
      Profile.value('C', "masked", value);
    }
    Map.Entry<String, Samples> event = getOnlyElement(onlyThread().events());
    Samples size = event.getValue();
    assertThat(List.of(event.getKey(), size.count(), size.min(), size.max(), size.mean()))
        .containsExactly("size", 3L, -2.0, 10.0, 4.0)
        .inOrder();
    assertThat(size.squares()).isEqualTo(120.0);
    assertThat(getOnlyElement(profiler.takeWarnings())).contains("NaN");
  }

  @Test
  void userEventsPastTheLimitAreLeftOutWithOneWarning() {
    for (int i = 0; i < UserEvents.MOST + 2; i++) {
      Profile.value('H', "e" + i, i);
    }
    assertThat(onlyThread().events()).hasSize(UserEvents.MOST);
    assertThat(getOnlyElement(profiler.takeWarnings())).contains("'e10000' and later names");
  }
}
