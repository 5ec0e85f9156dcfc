package dev.xstats.output;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.xstats.config.Job;
import dev.xstats.event.AttachedSink;
import dev.xstats.event.EventRecords;
import dev.xstats.event.Pipeline;
import dev.xstats.event.TimelineProbes;
import dev.xstats.host.ThisProcess;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** An error that passes costs a sink only the events that it struck. */
class SinkRecoveryTest {
  private static final Duration LIMIT = Duration.ofSeconds(30);

  private static final class Memory implements Destination {
    final ByteArrayOutputStream written = new ByteArrayOutputStream();
    volatile boolean isHeapFull;

    @Override
    public String label() {
      return "memory";
    }

    @Override
    public boolean mayBlock() {
      return false;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      if (isHeapFull) {
        throw new OutOfMemoryError("for the test");
      }
      written.write(bytes, offset, length);
    }

    @Override
    public void close() {}

    String text() {
      return written.toString(ISO_8859_1);
    }
  }

  private final Memory memory = new Memory();
  private final Pipeline pipeline = new Pipeline(1 << 16, true);
  private final TimelineProbes probes = new TimelineProbes(pipeline, 0);

  @AfterEach
  void stop() {
    pipeline.dispatcher().stop(LIMIT);
  }

  private void message(String text) {
    pipeline.putMessage('H', text, false, null, 0);
    pipeline.dispatcher().flushWithin(LIMIT);
  }

  private TimelineSink startTimeline() {
    TimelineSink sink =
        new TimelineSink(
            new TimelineFile(memory),
            new TimelineEncoder(
                new TimelineEncoder.Header(ThisProcess.origin(0, 1), TimeOrigin.now(), false, 0, 0),
                probes.threadNames()));
    pipeline.dispatcher().add(List.of(new AttachedSink(sink)));
    return sink;
  }

  @Test
  void aTraceResumesWithItsThreadsIdentity() {
    List<Exception> failures = new ArrayList<>();
    TraceText text = new TraceText(new LineShapes(0, 0), new Job(0, 1));
    TextSink sink = new TextSink(memory, "", text, (to, cause) -> failures.add(cause));
    pipeline.dispatcher().add(List.of(new AttachedSink(sink)));
    memory.isHeapFull = true;
    message("lost");
    memory.isHeapFull = false;
    message("kept");
    assertThat(memory.text()).matches(".* 1 events dropped\n.*I am thread.*\n.*kept\n");
    assertThat(pipeline.dropped()).isEqualTo(1);
    assertThat(failures).isEmpty();
  }

  @Test
  void aTimelineKeepsWhatItCouldNotWriteYet() {
    TimelineSink sink = startTimeline();
    memory.isHeapFull = true;
    message("delayed");
    memory.isHeapFull = false;
    message("kept");
    sink.finish(0);
    assertThat(memory.text()).matches("(?s).*XStats start.*delayed.*kept.*XStats end.*");
    assertThat(pipeline.dropped()).isEqualTo(0);
  }

  @Test
  void aTimelineDiscardsHalfAPacket() {
    TimelineSink sink = startTimeline();
    message("before");
    // No row has this number, which the encoder finds out inside the event's packet.
    pipeline.put(EventRecords.header(EventRecords.COUNT, 'H', 999), 1, 0, null, false, null, 0);
    pipeline.dispatcher().flushWithin(LIMIT);
    message("after");
    sink.finish(1);
    assertThat(memory.text()).matches("(?s).*before.*XStats dropped.*after.*XStats end.*");
    assertThat(pipeline.dropped()).isEqualTo(1);
    assertWholePackets(memory.written.toByteArray());
  }

  private static void assertWholePackets(byte[] bytes) {
    int at = 0;
    while (at < bytes.length) {
      assertThat(bytes[at++]).isEqualTo(0x0a);
      int length = bytes[at] >= 0 ? bytes[at] : (bytes[at] & 0x7f) | (bytes[++at] << 7);
      at += 1 + length;
    }
    assertThat(at).isEqualTo(bytes.length);
  }
}
