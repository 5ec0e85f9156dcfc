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

  private static final Pattern PROBE =
      Pattern.compile(
          "public static \\w+ ((?:count|record|start|stop|trace)\\w*)\\(.*?(\\d+): l?return\\R(?!\\s+\\d)",
          Pattern.DOTALL);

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

  @Test
  void shouldKeepEveryProbeSmallEnoughToInline() throws IOException {
    List<String> probes = new ArrayList<>();
    Matcher probe = PROBE.matcher(build.javap("-c", "com.acme.NetStats"));
    while (probe.find()) {
      probes.add(probe.group(1));
      int size = Integer.parseInt(probe.group(2)) + 1;
      assertWithMessage(probe.group(1)).that(size).isAtMost(INLINED_WHEN_COLD);
    }

    assertThat(probes)
        .containsExactly(
            "countGet",
            "countGet",
            "recordPut",
            "recordPut",
            "trace",
            "startWait",
            "stopWait",
            "recordWaitNanos");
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
