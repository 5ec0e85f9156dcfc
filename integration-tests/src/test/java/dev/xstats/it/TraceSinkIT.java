package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.Registration;
import dev.xstats.Sinks;
import dev.xstats.SourceLine;
import dev.xstats.Trace;
import dev.xstats.TraceEvent;
import dev.xstats.XStats;
import dev.xstats.it.programs.BadSinks;
import dev.xstats.it.programs.WireStats;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Outcome;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The program's own sinks. */
@Timeout(120)
class TraceSinkIT {
  @TempDir Path folder;

  private final Sinks.Memory memory = Sinks.memory(4);
  private final Registration registration = XStats.addSink(memory);

  @AfterEach
  void removeSink() {
    registration.close();
  }

  private List<String> messages() {
    return memory.events().stream().map(TraceEvent::message).toList();
  }

  @Test
  void anEventHasItsFields() {
    try (var at = SourceLine.at("Odd] (G) GET.java", 12)) {
      WireStats.recordPut(8, 3);
    }
    TraceEvent event = memory.events().get(0);
    assertThat(event.threadId()).isEqualTo(Thread.currentThread().getId());
    assertThat(event.category()).isEqualTo('P');
    assertThat(event.sourceLine().orElseThrow().file()).isEqualTo("Odd] (G) GET.java");
    assertThat(event.table()).hasValue("dev.xstats.it.programs.Wire");
    assertThat(event.row()).hasValue("PUT");
    assertThat(event.value()).isEqualTo(8);
    assertThat(event.line()).endsWith("s> [Odd\\u005d (G) GET.java:12] (P) " + event.message());
    assertThat(event.message()).isEqualTo("PUT: sz =      8,  node = 3");
  }

  @Test
  void aMemorySinkKeepsTheNewestAndGetsNothingOnceRemoved() {
    IntStream.range(0, 10).forEach(i -> Trace.printf('H', "%d", i));
    registration.close();
    assertThat(Trace.enabled('U')).isFalse();
    Trace.message('U', "unheard");
    assertThat(messages()).containsExactly("6", "7", "8", "9").inOrder();
    assertThat(memory.overwritten()).isEqualTo(6);
  }

  @Test
  void aLineShowsItsArgumentsAsTheyWereAtTheCall() {
    Object throwing =
        new Object() {
          @Override
          public String toString() {
            throw new IllegalStateException("broken");
          }
        };
    Object tracing =
        new Object() {
          @Override
          public String toString() {
            Trace.printf('H', "inner %d", 1);
            return "value";
          }
        };
    StringBuilder changing = new StringBuilder("before");
    Trace.printf('H', "%s", throwing);
    Trace.printf('H', "outer %s", tracing);
    Trace.printf('H', "%s", changing);
    changing.append(" and after");
    assertThat(messages())
        .containsExactly(
            "An argument of the format \"%s\" threw java.lang.IllegalStateException: broken",
            "inner 1", "outer value", "before")
        .inOrder();
  }

  @Test
  void aTimerRunsForTheTraceAlone() {
    XStats.setStatsMask("none");
    long counted = WireStats.BARRIER_WAIT.read().count();
    WireStats.stopBarrierWait(WireStats.startBarrierWait());
    assertThat(messages().get(0)).startsWith("BARRIER_WAIT: waittime = ");
    assertThat(WireStats.BARRIER_WAIT.read().count()).isEqualTo(counted);
  }

  @Test
  void aLoggerGetsTheLineAsText() {
    List<String> logged = new CopyOnWriteArrayList<>();
    Logger backend = Logger.getLogger("trace-sink-test");
    backend.setUseParentHandlers(false);
    backend.addHandler(
        new Handler() {
          @Override
          public void publish(LogRecord entry) {
            logged.add(new SimpleFormatter().formatMessage(entry));
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        });
    try (var sink = XStats.addSink(Sinks.logger(System.getLogger(backend.getName())))) {
      Trace.message('H', "it's {0} %s");
    }
    assertThat(logged).isEqualTo(memory.lines());
    assertThat(logged.get(0)).endsWith("(H) it's {0} %s");
  }

  @Test
  void aRowEventAllocatesNothingOnceTheRingHasGrown() {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    try (var at = SourceLine.at("Client.java", 12)) {
      for (int round = 0; round < 6; round++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 100_000; i++) {
          WireStats.recordPut(i, 3);
        }
        least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
      }
    }
    assertThat(least).isEqualTo(0);
  }

  @ParameterizedTest
  @CsvSource({
    "blocks, no progress for 2 s, 1000000",
    "throws, broken sink, 1000000",
    "traces, itself tracing, 2000000"
  })
  void aBadSinkCostsOnlyItsOwnEventsAndOneWarning(String how, String warning, long sent) {
    Outcome outcome = Built.program(folder, BadSinks.class, how).run().succeeded();
    long[] figures =
        Stream.of(outcome.out().strip().split(" ")).mapToLong(Long::parseLong).toArray();
    assertThat(figures[0] + figures[2]).isEqualTo(sent);
    assertThat(figures[1]).isEqualTo(1_000_000);
    assertThat(outcome.onlyWarning()).contains(warning);
    assertThat(outcome.err()).endsWith("0> Total trace events dropped: " + figures[2] + "\n");
  }

  @Test
  void aSinkThatCrawlsDoesNotHoldUpTheExit() {
    Outcome outcome = Built.program(folder, BadSinks.class, "crawls").run().succeeded();
    assertThat(outcome.onlyWarning()).contains("too slow to finish at exit");
    assertThat(outcome.err()).containsMatch("0> Total trace events dropped: 19\\d\\d\n");
  }
}
