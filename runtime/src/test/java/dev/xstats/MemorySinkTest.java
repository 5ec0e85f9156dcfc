package dev.xstats;

import static com.google.common.truth.Truth.assertThat;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class MemorySinkTest {
  @Test
  void aProgramThatLocksTheSinkDoesNotHoldUpTheWriter() throws Exception {
    Sinks.Memory sink = Sinks.memory(1);
    Optional<String> none = Optional.empty();
    TraceEvent event =
        new EventView(0, 1, 0, 'H', Optional.empty(), none, none, none, none, 0, "a", "a");
    synchronized (sink) {
      FutureTask<Boolean> write =
          new FutureTask<>(
              () -> {
                sink.accept(event);
                return true;
              });
      new Thread(write).start();
      write.get(10, SECONDS);
      assertThat(sink.events()).containsExactly(event);
    }
  }
}
