package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.processor.javac.InlineSources.assertOnlyError;

import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
  /** Timers take the most constants and cell code, and totals of values the most bytecode. */
  @Test
  void shouldCompileAndLoadTheLargestTable(@TempDir Path folder) throws Exception {
    Build build = new Build(folder);

    String rows =
        repeat(1_999, i -> "/** Row %d. */ @TimeVal(desc = \"row %<d\") ROW_%<d,".formatted(i))
            + "@IntVal(desc = \"%s\") LAST".formatted("x".repeat(1_000));
    build
        .javac(build.source("Big", totals(500, "INT_VAL") + "@StatsTable enum Big {" + rows + "}"))
        .assertClean();

    try (URLClassLoader loader = build.loader()) {
      assertThat(Class.forName("com.acme.BigStats", true, loader).getFields()).hasLength(2_000);
      assertThat(Class.forName("com.acme.BigStats$Cell", true, loader).getDeclaredFields())
          .hasLength(2_004);
    }
  }

  /** Sampled timers have the most methods. All 2,000 would take javac 15 s, so this is a tenth. */
  @Test
  void shouldLeaveRoomInEachConstantPoolForEveryOption(@TempDir Path folder) throws Exception {
    Build build = new Build(folder);
    String options = "by = Op.class, sampleEvery = 99999, percentiles = true";
    String rows = repeat(200, i -> "@TimeVal(desc = \"%d\", %s) ROW_%1$d,".formatted(i, options));
    String table = "@StatsTable(instances = true) enum Big {" + rows + "; enum Op { A } }";
    build.javac(build.source("Big", table)).assertClean();

    for (String nested : List.of("", "$Cell", "$Instance", "$XStatsLink")) {
      Path file = Path.of(build.folder("classes"), "com/acme/BigStats" + nested + ".class");
      int constants = ByteBuffer.wrap(Files.readAllBytes(file)).getChar(8);
      assertThat(10 * constants).isLessThan(60_000);
    }
  }

  @Test
  void shouldRefuseOneRowMore() {
    assertOnlyError(
        "@StatsTable enum Net {" + repeat(2_001, i -> "@Counter ROW_" + i + ",") + "}",
        1,
        "[XStatsLimit] This table has 2,001 rows and the limit is 2,000");
  }

  @Test
  void shouldRefuseOneTotalMore() {
    assertOnlyError(
        totals(501, "COUNTER") + "@StatsTable enum Net { @Counter GET }",
        502,
        "[XStatsLimit] This table has 501 totals and the limit is 500");
  }

  @Test
  void shouldRefuseLongTextsAndNames() {
    String name = "X".repeat(201);
    assertOnlyError(
        "@StatsTable enum Net {\n@Counter(desc = \"" + "x".repeat(1_001) + "\") GET }",
        2,
        "[XStatsLimit] The desc has 1,001 characters and the limit is 1,000");
    assertOnlyError(
        "@StatsTable enum Net {\n@Counter " + name + " }",
        2,
        "[XStatsLimit] This row's name has 201 characters");
    assertOnlyError(
        "@StatsTable(className = \"" + name + "\") enum Net {}",
        1,
        "[XStatsLimit] The generated class's name has 201 characters");
  }

  private static String totals(int count, String kind) {
    return repeat(
        count,
        i -> "@Total(category = 'H', kind = StatKind.%s, label = \"total %d\")".formatted(kind, i));
  }

  private static String repeat(int count, IntFunction<String> line) {
    return IntStream.range(0, count)
        .mapToObj(i -> line.apply(i) + "\n")
        .collect(Collectors.joining());
  }
}
