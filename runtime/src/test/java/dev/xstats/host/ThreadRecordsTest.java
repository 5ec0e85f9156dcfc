package dev.xstats.host;

import static com.google.common.truth.Truth.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ThreadRecordsTest {
  /** A record holds its parts weakly. */
  private final List<ThreadRecord.Part> parts = new ArrayList<>();

  private static void run(Thread thread) throws InterruptedException {
    thread.start();
    thread.join();
  }

  @Test
  void aThreadWithAnotherThreadsIdHasARecordOfItsOwn() throws InterruptedException {
    ThreadRecord ours = ThreadRecords.current();
    List<ThreadRecord> found = new ArrayList<>();
    run(
        new Thread() {
          private int calls;

          @Override
          @SuppressWarnings("deprecation")
          public long getId() {
            return ours.id + calls++ / 2;
          }

          @Override
          public void run() {
            for (int i = 0; i < 4; i++) {
              found.add(ThreadRecords.current());
            }
          }
        });

    assertThat(Set.copyOf(found)).hasSize(1);
    assertThat(found).doesNotContain(ours);
    assertThat(ThreadRecords.current()).isSameInstanceAs(ours);
  }

  @Test
  void theSweepAsksABusyPartAgainAndAFinishedOneNoMore() throws InterruptedException {
    AtomicInteger asked = new AtomicInteger();
    ThreadRecord.Part busyOnce = kept(() -> asked.incrementAndGet() > 1);
    ThreadRecord.Part ofALiveThread = kept(() -> asked.addAndGet(100) > 0);
    ThreadRecords.current().attach(ofALiveThread);
    run(new Thread(() -> ThreadRecords.current().attach(busyOnce)));

    for (int i = 0; i < 3; i++) {
      ThreadRecords.sweep();
    }

    assertThat(asked.get()).isEqualTo(2);
  }

  @Test
  void arrivingThreadsReleaseThoseThatHaveEnded() throws InterruptedException {
    AtomicInteger released = new AtomicInteger();
    ThreadRecord.Part part = kept(() -> released.incrementAndGet() > 0);
    ThreadRecords.sweep();

    for (int i = 0; i < 200; i++) {
      run(new Thread(() -> ThreadRecords.current().attach(part)));
    }

    assertThat(released.get()).isAtLeast(150);
  }

  private ThreadRecord.Part kept(ThreadRecord.Part part) {
    parts.add(part);
    return part;
  }
}
