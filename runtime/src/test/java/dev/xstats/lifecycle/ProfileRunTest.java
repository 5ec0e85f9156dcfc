package dev.xstats.lifecycle;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.Profile;
import dev.xstats.Region;
import dev.xstats.config.Settings;
import dev.xstats.profile.FakeMeters;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xml.sax.InputSource;

/** From settings and regions on a fake clock to the files. */
class ProfileRunTest {
  private static final Region A = Region.of('H', "a");
  private static final Region B = Region.of('p', "b");

  @TempDir Path folder;
  private final FakeMeters clock = new FakeMeters();
  private final List<String> warnings = new ArrayList<>();

  private Settings settings(String... properties) {
    Map<String, String> given = new HashMap<>(Map.of("xstats.profiledir", folder.toString()));
    for (String property : properties) {
      String[] parts = property.split("=", 2);
      given.put("xstats." + parts[0], parts[1]);
    }
    return Settings.read(Map.of(), given, warnings::add);
  }

  private ProfileRun start(String... properties) {
    Settings settings = settings(properties);
    ProfileRun run =
        ProfileRun.open(settings.profile(), settings.job(), metrics -> clock, false, null)
            .orElseThrow();
    run.start(settings.profile().mask(), true);
    return run;
  }

  private void call(Region region, long nanos) {
    region.begin();
    clock.spend(nanos);
    region.end();
  }

  private void aCallsBTwice() {
    A.begin();
    clock.spendMillis(10);
    call(B, 5_000_500);
    call(B, 1000);
    A.end();
  }

  private List<String> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).map(f -> folder.relativize(f).toString()).toList();
    }
  }

  private String withoutMetadata(String file) throws IOException {
    return Files.readString(folder.resolve(file)).replaceFirst("<metadata>.*</metadata>", "...");
  }

  private String attribute(String file, String name) throws IOException, XPathExpressionException {
    String line = Files.readAllLines(folder.resolve(file)).get(1);
    return XPathFactory.newInstance()
        .newXPath()
        .evaluate(
            "/metadata/attribute[name='" + name + "']/value",
            new InputSource(new StringReader(line.substring(line.indexOf('<')))));
  }

  @Test
  void aFileHasFlatRowsPathsDeviationsAndUserEvents() throws Exception {
    ProfileRun run = start();
    aCallsBTwice();
    Profile.value('H', "size", 0.5);
    Profile.value('H', "size", 3e10);
    run.finish();
    assertThat(files()).containsExactly("profile.0.0.0");
    assertThat(withoutMetadata("profile.0.0.0"))
        .isEqualTo(
            """
            3 templated_functions_MULTI_TIME
            # Name Calls Subrs Excl Incl SumExclSqr ProfileCalls # ...
            "a" 1 2 10000 15001.5 100000000 0 GROUP="XSTATS_H"\s
            "b" 2 0 5001.5 5001.5 25005001.25 0 GROUP="XSTATS_P"\s
            "a => b" 2 0 5001.5 5001.5 25005001.25 0 GROUP="TAU_CALLPATH|XSTATS_P"\s
            0 aggregates
            1 userevents
            # eventname numevents max min mean sumsqr
            "size" 2 30000000000 0.5 15000000000.25 9E+20
            """);
    assertThat(attribute("profile.0.0.0", "Metric Name")).isEqualTo("TIME");
  }

  @Test
  void aDepthOfOneGivesOnlyFlatRows() throws IOException {
    ProfileRun run = start("profiledepth=1");
    aCallsBTwice();
    run.finish();
    assertThat(withoutMetadata("profile.0.0.0")).startsWith("2 ");
    assertThat(withoutMetadata("profile.0.0.0")).contains("\"b\" 2 0 5001.5 5001.5 25005001.25 ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"time,cpu", " CPU , Time,", "TIME:cpu", "cpu time cpu"})
  void severalMetricsHaveAFolderEach(String metrics) throws IOException {
    ProfileRun run = start("profilemetrics=" + metrics);
    aCallsBTwice();
    run.finish();
    assertThat(files())
        .containsExactly("MULTI__TIME/profile.0.0.0", "MULTI__CPU_TIME/profile.0.0.0");
    assertThat(withoutMetadata("MULTI__CPU_TIME/profile.0.0.0"))
        .containsMatch("(?s)^3 templated_functions_MULTI_CPU_TIME\n.*\"a\" 1 2 5000 7500.75 ");
  }

  @ParameterizedTest
  @CsvSource({
    "profilemetrics=wall, 'time, cpu and alloc'",
    "'profilemetrics=,', 'time, cpu and alloc'",
    "profiledepth=0, from 1",
    "profilemask=G+, a mask is",
    "profiledir=stdout, name a folder"
  })
  void aBadSettingSaysWhatIsAllowed(String setting, String allowed) {
    settings(setting);
    assertThat(warnings).hasSize(1);
    assertThat(warnings.get(0)).contains(allowed);
  }

  @ParameterizedTest
  @CsvSource({
    "profiletick=99us, from 100us to 1s",
    "profiletick=1, a number with a unit",
    "profiletick=-1ms, a number with a unit",
    "profilethrottle=2, such as 2us",
    "profilethrottle=2s, to 1s",
    "clock=tsc, use nano or fast"
  })
  void aBadWayOfTimingIsOneWarningAndTheDefault(String setting, String allowed) {
    Settings read = settings(setting);
    assertThat(warnings).hasSize(1);
    assertThat(warnings.get(0)).contains(allowed);
    assertThat(read.profile().tickNanos() + read.profile().throttleNanos()).isEqualTo(0);
    assertThat(read.fastClock()).isFalse();
  }

  @Test
  void shortTimesAreReadAsPeopleTypeThem() {
    Settings read = settings("profiletick= 0.5 MS ", "profilethrottle=2µs", "clock=FAST");
    assertThat(warnings).isEmpty();
    assertThat(read.profile().tickNanos()).isEqualTo(500_000);
    assertThat(read.profile().throttleNanos()).isEqualTo(2_000);
    assertThat(read.fastClock()).isTrue();
  }

  @Test
  void aTickIsRefusedBesideMetricsThatItCannotEstimate() {
    assertThat(settings("profiletick=1ms", "profilemetrics=time,cpu").profile().tickNanos())
        .isEqualTo(0);
    assertThat(warnings).hasSize(1);
  }

  @Test
  void namesStayText() throws Exception {
    ProfileRun run = start();
    Thread thread =
        new Thread(
            () -> {
              call(Region.of('H', "x => \"y\"\n0 aggregates é"), 1000);
              call(Region.of('H', " "), 1000);
              Profile.value('H', "two\r\nlines", -Double.MAX_VALUE);
            },
            "</value>&'\"\n");
    thread.start();
    thread.join();
    run.finish();
    assertThat(withoutMetadata("profile.0.0.0").lines().skip(2).toList())
        .containsExactly(
            "\"x =\\u003e \"y\"\\n0 aggregates é\" 1 0 1 1 1 0 GROUP=\"XSTATS_H\" ",
            "\"(unnamed)\" 1 0 1 1 1 0 GROUP=\"XSTATS_H\" ",
            "0 aggregates",
            "1 userevents",
            "# eventname numevents max min mean sumsqr",
            "\"two\\r\\nlines\" 1 -1.797E+308 -1.797E+308 -1.797E+308 1.797E+308");
    assertThat(attribute("profile.0.0.0", "Thread Name")).isEqualTo("</value>&'\"\\n");
  }

  @Test
  void onlyThisRanksOldFilesAreRemoved() throws IOException {
    List<String> others =
        List.of(
            "profile.10.0.0",
            "profile.0.0.0",
            "profile.1.1.0",
            "profile.1.0.0.bak",
            "profile.1.0.7/notes",
            "old/profile.1.0.0",
            "MULTI__TIME/profile.2.0.0",
            "MULTI__PAPI_FP_OPS/profile.1.0.0");
    List<String> old =
        List.of("profile.1.0.12", "MULTI__TIME/profile.1.0.0", "MULTI__CPU_TIME/profile.1.0.3");
    for (String name : Stream.concat(others.stream(), old.stream()).toList()) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), "earlier");
    }
    ProfileRun run = start("rank=1", "size=4");
    call(A, 1);
    run.finish();
    assertThat(files())
        .containsExactlyElementsIn(
            Stream.concat(others.stream(), Stream.of("profile.1.0.0")).toList());
    assertThat(Files.exists(folder.resolve("MULTI__CPU_TIME"))).isFalse();
  }

  @Test
  void aSecondWriterOfTheRankGetsAFolderOfItsOwn() throws IOException {
    ProfileRun first = start();
    call(A, 1);
    first.dump();
    ProfileRun second = start();
    call(B, 1);
    second.finish();
    first.finish();
    String inner = "pid" + ProcessHandle.current().pid() + "/profile.0.0.0";
    assertThat(files()).containsExactly("profile.0.0.0", inner);
    assertThat(withoutMetadata("profile.0.0.0")).contains("\"a\" 1 ");
    assertThat(withoutMetadata(inner)).contains("\"b\" 1 ");
  }

  @Test
  void anInterruptedThreadCanDump() throws IOException {
    Thread.currentThread().interrupt();
    ProfileRun run = start();
    call(A, 1000);
    run.finish();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(withoutMetadata("profile.0.0.0")).contains("\"a\" 1 0 1 1 ");
  }
}
