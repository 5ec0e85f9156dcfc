package dev.xstats.event;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.text.Messages;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class PipelineTest {
  private static final long VALUE = EventRecords.header(EventRecords.VALUE, 'P', 0);

  /** Checks that each thread's values count up from 0, and that its messages spell theirs. */
  private static final class OrderCheck implements Sink {
    final Map<Long, Long> next = new HashMap<>();
    final List<String> faults = new ArrayList<>();
    private final char[] text = new char[Messages.LONGEST];

    @Override
    public String label() {
      return "the order check";
    }

    @Override
    public void take(Delivery delivery) {
      for (EventCursor events = delivery.events(); events.next(); ) {
        long expected = next.merge(events.thread(), 1L, Long::sum) - 1;
        boolean right =
            events.kind() == EventRecords.MESSAGE
                ? new String(text, 0, events.copyText(text)).equals(messageFor(expected))
                : events.value() == expected && (!events.hasPeer() || events.peer() == -expected);
        if (!right) {
          faults.add("event " + expected + " of thread " + events.thread());
        }
        delivery.settle(1, true);
      }
    }
  }

  private static String messageFor(long event) {
    return "é€x".repeat((int) (event % 330)) + event;
  }

  @ParameterizedTest
  @ValueSource(longs = {16 << 10, 100_000, 16 << 20})
  void eachThreadsEventsArriveWholeAndInOrderInAnyBuffer(long bufferBytes)
      throws InterruptedException {
    Pipeline pipeline = new Pipeline(bufferBytes, true);
    OrderCheck check = new OrderCheck();
    pipeline.dispatcher().add(List.of(new AttachedSink(check)));
    List<Thread> threads = new ArrayList<>();
    for (int seed = 1; seed <= 24; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      // Threads end at different times, so those that had to share get rings of their own.
      int events = 300 * seed;
      threads.add(
          new Thread(
              () -> {
                for (int event = 0; event < events; event++) {
                  switch (random.nextInt(8)) {
                    case 0 -> pipeline.putMessage('H', messageFor(event), false, null, 0);
                    case 1 ->
                        pipeline.put(
                            EventRecords.withPeer(VALUE), event, -event, null, false, null, 0);
                    default -> pipeline.put(VALUE, event, 0, null, false, null, 0);
                  }
                }
              }));
    }
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    pipeline.dispatcher().stop(Duration.ofSeconds(10));
    assertThat(check.faults).isEmpty();
    assertThat(check.next.values().stream().mapToLong(n -> n).sum()).isEqualTo(300 * 24 * 25 / 2);
    assertThat(pipeline.dropped()).isEqualTo(0);
  }

  @Test
  void waitingForRoomKeepsTheProgramsInterruptAndUnpark() {
    Pipeline pipeline = new Pipeline(16 << 10, true);
    pipeline.dispatcher().add(List.of(new AttachedSink(new OrderCheck())));
    LockSupport.unpark(Thread.currentThread());
    for (int event = 0; event < 50_000; event++) {
      pipeline.put(VALUE, event, 0, null, false, null, 0);
    }
    // This would block until the test's time is up if the permit had been used.
    LockSupport.park();
    assertThat(Thread.currentThread().isInterrupted()).isFalse();
    Thread.currentThread().interrupt();
    for (int event = 0; event < 50_000; event++) {
      pipeline.put(VALUE, event, 0, null, false, null, 0);
    }
    pipeline.dispatcher().stop(Duration.ofSeconds(10));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(pipeline.dropped()).isEqualTo(0);
  }
}
