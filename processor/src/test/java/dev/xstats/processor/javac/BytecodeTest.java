package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BytecodeTest {
  /** HotSpot's {@code MaxInlineSize}. */
  private static final int INLINED_WHEN_COLD = 35;

  /** In javap's listing, a method on a probe's hot path, with the offset of its last return. */
  private static final Pattern HOT_METHOD =
      Pattern.compile(
          "(?m)^  \\w[^(\\n]* ((?:count|record|start|stop|trace|add|set|enter|do|store|isR)\\w*)"
              + "\\((?s:.*?)(\\d+): [il]?return\\R(?!\\s+\\d)");

  private Build build;

  @BeforeEach
  void compileTable(@TempDir Path folder) throws IOException {
    build = new Build(folder);
    build
        .javac(
            build.source(
                "Net",
                "@StatsTable enum Net { @Counter GET, @IntVal(peer = true) PUT, @TimeVal WAIT }"))
        .assertClean();
  }

  /** The names of a class's hot methods, each of which must be small enough. */
  private List<String> smallProbesOf(String type) throws IOException {
    List<String> probes = new ArrayList<>();
    Matcher probe = HOT_METHOD.matcher(build.javap("-c", "-p", "com.acme." + type));
    while (probe.find()) {
      probes.add(probe.group(1));
      int size = Integer.parseInt(probe.group(2)) + 1;
      assertWithMessage(probe.group()).that(size).isAtMost(INLINED_WHEN_COLD);
    }
    return probes;
  }

  @Test
  void shouldKeepTheProbesOfEveryOptionSmallEnoughToInline() throws IOException {
    String rows =
        "@Counter(by = Op.class) A, @IntVal(by = Op.class, peer = true, percentiles = true) B, @TimeVal(by = Op.class) C, @TimeVal(by = Op.class, sampleEvery = 8) D, @Gauge(by = Op.class) E";
    String plain = rows.replaceAll("by = Op.class,?", "").replaceAll("\\) (\\w)", ") PLAIN_$1");
    build
        .javac(
            build.source(
                "Db",
                "@StatsTable(instances = true) enum Db { %s, %s; enum Op { GET } }"
                    .formatted(rows, plain)))
        .assertClean();

    // Each has 24 probes and their 20 bodies. The rest store, trace or test.
    assertThat(smallProbesOf("DbStats")).hasSize(24 + 20 + 6);
    assertThat(smallProbesOf("DbStats$Instance")).hasSize(24 + 20 + 4);
    assertThat(smallProbesOf("DbStats$XStatsLink")).hasSize(2 * 24 + 4);
  }

  @Test
  void shouldKeepEveryProbeSmallEnoughToInline() throws IOException {
    List<String> probes = List.of("countGet", "recordPut", "startWait", "stopWait", "trace");

    assertThat(smallProbesOf("NetStats$XStatsLink")).containsAtLeastElementsIn(probes);
    assertThat(smallProbesOf("NetStats")).containsAtLeastElementsIn(probes);
    assertThat(smallProbesOf("NetStats")).containsAtLeast("doStopWait", "traceTimer", "storeWait");
  }

  @Test
  void shouldBootstrapNoLambdaOnAProbesPath() throws IOException {
    for (String type : List.of("NetStats", "NetStats$XStatsLink", "NetStats$Cell")) {
      String code = build.javap("-c", "-p", "com.acme." + type);

      assertThat(code).contains("invokestatic");
      assertThat(code).doesNotContain("invokedynamic");
    }
  }

  @Test
  void shouldNeedNeitherEnumNorCellWhileEverythingIsOff() throws Exception {
    Files.delete(Path.of(build.folder("classes"), "com/acme/Net.class"));
    Files.delete(Path.of(build.folder("classes"), "com/acme/NetStats$Cell.class"));
    String user =
        "public class User { public static long run() { NetStats.countGet(); NetStats.recordPut(1); NetStats.stopWait(NetStats.startWait()); return NetStats.GET.read().count(); } }";
    build.javac(build.source("User", user)).assertClean();

    try (URLClassLoader loader = build.loader()) {
      assertThat(loader.loadClass("com.acme.User").getMethod("run").invoke(null)).isEqualTo(0L);
    }
  }
}
