package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** A new user's jobs, on the pages of real runs of the samples. */
class SamplePagesTest {
  @TempDir static Path folder;
  private static Browser browser;
  private static Path stencil;

  @BeforeAll
  static void start() throws Exception {
    browser = new Browser();
    stencil = Samples.stencil(folder.resolve("stencil"), "timelinefile=t.pftrace profiledir=.");
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void wasQuiet() {
    assertThat(browser.console()).isEmpty();
  }

  private static void awaitAddress(String part) {
    browser.driver.executeAsyncScript(
        "const [part, done] = arguments; (function look() { location.hash.includes(part) ? done() : setTimeout(look, 20); })()",
        part);
  }

  /** While the JVMs start, the others wait for the last of them, so only the steps are compared. */
  @Test
  void thePageAndTheCommandNameTheSlowRankAsTheCriticalPath() {
    String report = Run.xstats("timeline", "--top", 50, stencil).out();
    assertThat(
            report
                .substring(report.indexOf("Critical path"))
                .lines()
                .filter(line -> line.contains("relax"))
                .findFirst()
                .orElseThrow()
                .strip())
        .startsWith("2 ");

    browser.open(Pages.of(stencil));
    browser.driver.executeScript(
        "document.querySelector('#critical-path .more').click(); document.querySelector('#critical-path .more').click()");
    assertThat(
            browser.texts("#critical-path tbody tr").stream()
                .filter(row -> row.contains("relax"))
                .findFirst()
                .orElseThrow())
        .startsWith("2 Stencil.relax");
    assertThat(browser.texts("#matrix tbody tr"))
        .containsExactly(
            "from 0 201 1 201", "from 1 201 200", "from 2 1 200 200", "from 3 201 200");
    assertThat(
            browser.texts(".zoomable .lane").stream().filter(lane -> lane.contains("edge")).count())
        .isEqualTo(4);
  }

  @Test
  void aWaitLeadsToItsSenderAndTheAddressKeepsIt() {
    browser.open(Pages.of(stencil));
    List<String> whole = browser.texts("#window");
    String sender = browser.texts("#waits tbody button").get(0);

    browser.click("#waits", sender);
    List<String> selected = browser.texts("#selection, #window");
    assertThat(selected.get(1)).containsMatch("waited .* from " + sender);
    assertThat(browser.find(".arrows .picked").getDomAttribute("d")).startsWith("M");
    awaitAddress("select=");
    browser.driver.navigate().refresh();
    browser.find("main[aria-busy=false]");
    browser.settle();
    assertThat(browser.texts("#selection, #window")).isEqualTo(selected);
    browser.driver.navigate().back();
    browser.find("#selection:empty");
    browser.settle();
    assertThat(browser.texts("#window")).isEqualTo(whole);

    browser.driver.get("about:blank");
    browser.driver.get(Pages.of(stencil).toUri() + "#profile");
    browser.find("main[aria-busy=false]");
    assertThat(
            browser.driver.executeScript(
                "return scrollY > 500 && profile.getBoundingClientRect().top < innerHeight"))
        .isEqualTo(true);
  }

  @Test
  void theFlameGraphAndItsTooltipsWorkByKeyboard() {
    browser.open(Pages.of(stencil));
    browser.find("#profile input").sendKeys("no such name");
    assertThat(browser.find("#profile").getText()).contains("Nothing matches.");

    new Actions(browser.driver).sendKeys(Keys.TAB, Keys.TAB, Keys.DOWN).perform();
    assertThat(browser.texts("#tip").get(0)).containsMatch("Stencil.* of all");
    new Actions(browser.driver).sendKeys(Keys.ENTER).perform();
    awaitAddress("frame=");
  }

  @Test
  void aClosedProfilerHasItsSectionAndAMissingSectionSaysWhy() throws Exception {
    browser.open(Pages.of(Samples.run(folder.resolve("grain"), "tasks.Grain", "statsfile=s.json")));
    assertThat(browser.texts("#tasks tbody tr").get(0)).startsWith("collatz");
    assertThat(browser.texts("#profile"))
        .containsExactly("Profile needs regions, and XSTATS_PROFILEDIR.");
  }

  @Test
  void aRunWithOnlyTimersClaimsNoIdlenessAndIsComparedWithAnother() throws Exception {
    Path old = Samples.run(folder.resolve("old"), "heat.HeatOnThreads", "statsfile=s.json", 2, 100);
    Path now =
        Samples.run(
            folder.resolve("new"),
            "heat.HeatOnThreads",
            "statsfile=s.json timelinefile=t.pftrace",
            2,
            200);
    Path page = folder.resolve("changes.html");
    assertThat(Run.xstats("report", "--against", old, now, "-o", page).err()).isEmpty();

    browser.open(page);
    browser.find("#comparison input").sendKeys("Net.PUT");
    assertThat(browser.texts("#comparison tbody tr").toString())
        .containsMatch("Net.PUT count [\\d,]+ [\\d,]+ \\+(9\\d|100)%");
    assertThat(browser.find("#stalls").getText()).doesNotContain("was busy");
    browser.driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 400, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    try {
      browser.settle();
      assertThat(
              browser.driver.executeScript(
                  "return [...document.querySelectorAll('td.number, .scroller, .lane > *, html')].filter(e => e.scrollWidth > e.clientWidth + 1).length"))
          .isEqualTo(0);
    } finally {
      browser.driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }
  }
}
