package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import dev.xstats.it.programs.Recorded;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The trace in a flight recording, as the JDK's own parser reads it. */
@Execution(ExecutionMode.CONCURRENT)
class JfrIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"-Dxstats.tracefile=JFR", "addSink"})
  void aRecordingThatIsWrittenAtExitHoldsEveryEvent(String how) throws IOException {
    Files.writeString(folder.resolve("bare.jfc"), "<configuration version=\"2.0\"/>");
    Instant start = Instant.now().minusMillis(2);
    String record = "-XX:StartFlightRecording=filename=run.jfr,settings=./bare.jfc";
    Built.quickProgram(folder, Recorded.class, record, how).run().quietOut();

    RecordedEvent message = events("Message").get(0);
    assertThat(events("Message")).hasSize(1);
    assertThat(message.getString("message")).isEqualTo("fetched 7");
    assertThat(message.getChar("category")).isEqualTo('G');
    assertThat(message.getString("file")).isEqualTo("Recorded.java");
    assertThat(message.getInt("line")).isGreaterThan(0);
    assertThat(message.getInstant("time")).isIn(Range.closed(start, Instant.now()));

    List<RecordedEvent> rows = events("Row");
    assertThat(rows).hasSize(1001);
    assertThat(Stream.of("table", "row", "label", "instance").map(rows.get(0)::getString).toList())
        .containsExactly("dev.xstats.it.programs.EveryKind", "REQUEST", "WRITE", "eth0")
        .inOrder();
    assertThat(rows.get(0).getLong("value")).isEqualTo(3);
    assertThat(rows.get(0).getLong("threadId"))
        .isNotEqualTo(rows.get(0).getThread().getJavaThreadId());
    assertThat(rows.stream().skip(1).map(row -> row.getLong("value")).sorted().toList())
        .isEqualTo(LongStream.range(0, 1000).boxed().toList());
    assertThat(events("Flush").get(0).getLong("dropped")).isEqualTo(0);
    assertThat(Files.exists(folder.resolve("JFR"))).isFalse();
  }

  private List<RecordedEvent> events(String name) throws IOException {
    return RecordingFile.readAllEvents(folder.resolve("run.jfr")).stream()
        .filter(event -> event.getEventType().getName().equals("dev.xstats." + name))
        .sorted(Comparator.comparing(RecordedEvent::getStartTime))
        .toList();
  }

  @Test
  void aMissingModuleGivesOneWarningAndTheOtherTraceFileIsWritten() throws IOException {
    Outcome run =
        Built.program(folder, Recorded.class, "--limit-modules=java.base", "addSink")
            .env("XSTATS_TRACEFILE", "jfr,trace.txt")
            .run();
    assertThat(run.succeeded().out()).isEqualTo("done\n");
    assertThat(run.onlyWarning()).contains("without the module jdk.jfr");
    assertThat(Files.readString(folder.resolve("trace.txt"))).contains("fetched 7");
  }
}
