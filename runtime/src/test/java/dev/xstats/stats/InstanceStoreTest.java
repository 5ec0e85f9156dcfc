package dev.xstats.stats;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.stats.TestTable.COUNTER;
import static dev.xstats.stats.TestTable.VALUE;

import dev.xstats.stats.TestTable.TestCell;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class InstanceStoreTest {
  private final TestTable table = new TestTable(1024);
  private final Store totals = table.live.store();

  private static void onAnotherThread(Runnable work) {
    CompletableFuture.runAsync(work, task -> new Thread(task).start()).join();
  }

  @Test
  void aProbeThatHadFoundItsCellBeforeTheCloseIsNotLost() {
    InstanceStore instance = new InstanceStore(totals);
    TestCell found = table.cellIn(instance);
    onAnotherThread(
        () -> {
          instance.close();
          table.read(COUNTER);
        });
    found.counter++;
    assertThat(totals.orphanCount()).isEqualTo(1);
    table.cellIn(new InstanceStore(totals));
    assertThat(totals.orphanCount()).isEqualTo(0);
    assertThat(table.read(COUNTER).count()).isEqualTo(1);
    assertThat(table.cellIn(instance)).isSameInstanceAs(table.cell());
  }

  @Test
  void threadsPastTheBudgetShareUntilItIsRefunded() {
    Store poor = new Store(totals.layout(), new CellBudget(1));
    InstanceStore instance = new InstanceStore(poor);
    List<Boolean> gotCell = new ArrayList<>();
    for (int thread = 0; thread < 4; thread++) {
      onAnotherThread(() -> gotCell.add(table.cellIn(instance) != null));
    }
    assertThat(gotCell).containsExactly(true, true, true, false).inOrder();
    while (!poor.budget.hasRoom()) {
      instance.read(totals.layout().all);
    }
    assertThat(table.cellIn(instance)).isNotNull();
  }

  @Test
  void sharedAmountsPastALongAreKeptThroughAClose() {
    InstanceStore instance = new InstanceStore(totals);
    for (int i = 0; i < 3; i++) {
      instance.countShared(COUNTER, Long.MAX_VALUE);
    }
    instance.close();
    instance.countShared(COUNTER, 3);
    assertThat(table.read(COUNTER).amount().exactSum().toString())
        .isEqualTo("27670116110564327424");
  }

  @Test
  void closingUnderThreadsThatShareLosesNothing() throws InterruptedException {
    List<InstanceStore> instances =
        Stream.generate(() -> new InstanceStore(totals)).limit(500).toList();
    Runnable work =
        () -> {
          for (InstanceStore instance : instances) {
            for (int i = 0; i < 200; i++) {
              instance.countShared(COUNTER, 1);
              instance.recordShared(VALUE, 2);
            }
          }
        };
    List<Thread> writers = List.of(new Thread(work), new Thread(work));
    writers.forEach(Thread::start);
    for (InstanceStore instance : instances) {
      while (instance.read(totals.layout().all).amount(VALUE).count() == 0) {
        Thread.onSpinWait();
      }
      instance.close();
    }
    for (Thread writer : writers) {
      writer.join();
    }
    assertThat(table.read(COUNTER).count()).isEqualTo(200_000);
    assertThat(table.read(VALUE).sum()).isEqualTo(400_000);
    assertThat(totals.orphanCount()).isEqualTo(0);
  }
}
