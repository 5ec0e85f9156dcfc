package dev.xstats.metrics;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.host.Clock;
import dev.xstats.model.StatKind;
import java.time.Duration;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WatcherTest {
  private final Object programsLock = new Object();
  private final List<String> calls = new CopyOnWriteArrayList<>();
  private final CountDownLatch bridgeIsCalled = new CountDownLatch(1);
  private final Watcher watcher =
      new Watcher(series -> call("+" + series.id()), series -> call("-" + series.id()));

  private void call(String what) {
    bridgeIsCalled.countDown();
    synchronized (programsLock) {
      calls.add(what);
    }
  }

  private static List<Series> series(String name) {
    return List.of(
        new Series(
            new Share(
                new Family(name, Figure.COUNT, "", "help", StatKind.COUNTER, List.of()),
                new TreeMap<>())));
  }

  @Test
  void aBridgeThatIsStuckHoldsNobodyUpAndGathersNoBacklog() throws InterruptedException {
    synchronized (programsLock) {
      CompletableFuture<Void> told =
          CompletableFuture.runAsync(
              () -> {
                watcher.note(List.of(), series("first"));
                watcher.tell();
              });
      bridgeIsCalled.await();
      while (!told.isDone()) {
        Clock.advance(Duration.ofSeconds(1));
        Thread.sleep(10);
      }
      told.join();
      for (int i = 0; i < 10_000; i++) {
        watcher.note(i == 0 ? List.of() : series("s" + (i - 1)), series("s" + i));
        watcher.tell();
      }
    }
    while (!calls.contains("+s9999")) {
      Thread.sleep(1);
    }
    assertThat(calls).containsExactly("+first", "+s9999").inOrder();
  }

  @Test
  void thoseThatGoAreToldFirstAndBeforeTheCallerGoesOn() {
    watcher.note(List.of(), series("a"));
    watcher.tell();
    watcher.note(List.of(), series("b"));
    watcher.note(series("a"), series("a"));
    watcher.tell();
    assertThat(calls).containsExactly("+a", "-a", "+b", "+a").inOrder();
  }

  @Test
  void aCallerThatBindsMayHoldWhatTheBridgeNeeds() {
    synchronized (programsLock) {
      watcher.note(List.of(), series("a"));
      watcher.tellOnThisThread();
      assertThat(calls).containsExactly("+a");
    }
  }
}
