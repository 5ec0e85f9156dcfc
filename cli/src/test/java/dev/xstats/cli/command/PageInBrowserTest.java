package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.cli.command.Reports.counter;
import static dev.xstats.cli.command.Reports.rank;
import static dev.xstats.cli.command.Timelines.MS;

import dev.xstats.model.StatKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** The page in Chromium. After each test, it must have logged nothing and asked only for itself. */
class PageInBrowserTest {
  private static final String MARKUP = "</script><b id=x>&amp;{{data}} $1 <!--";

  private static Browser browser;

  @TempDir Path folder;
  private Path page;

  @BeforeAll
  static void start() {
    browser = new Browser();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void wasQuietAndOffline() {
    assertThat(browser.console()).isEmpty();
    assertThat(browser.requests()).containsExactly(page.toUri().toString());
  }

  private void open() {
    page = Pages.of(folder);
    browser.open(page);
  }

  private void writeEveryKind(String name) throws IOException {
    for (int rank = 0; rank < 2; rank++) {
      rank(rank, 2)
          .with(
              counter("FEW", 1 + 2 * rank),
              counter("MANY", Long.MAX_VALUE - rank),
              Reports.maskedOff("OFF"))
          .with(Reports.values("WAIT", StatKind.TIME_VAL, 1000, 2000, 9 * MS))
          .instance(name, counter("FEW", 1))
          .with(Pages.tasks(name))
          .in(folder);
    }
    Profiles.write(
        folder, Profiles.of("main: 1 1 1 10", name + ": 1 0 9 9", "main => " + name + ": 1 0 9 9"));
    Traces.write(
        folder, Traces.ofEvents("[<i>.java:7] (P) PUT: sz = 9", "[B.java:2] (P) PUT: sz = 1"));
    Timelines.writeJob(folder);
    TimelineFile third = new TimelineFile(2, 3);
    third.thread(1, name).call(0, MS, name).mark(MS, "mark", name).value(MS, name, 3);
    third.end().write(folder);
  }

  @Test
  void showsEverySectionInBothThemes() throws IOException {
    writeEveryKind("io");
    open();
    assertThat(browser.texts("nav a"))
        .containsAtLeast(
            "Threads",
            "Spans",
            "Rows",
            "Percentiles",
            "Imbalance",
            "Profile",
            "Source lines",
            "Tasks");
    assertThat(browser.texts("#rows tbody tr"))
        .containsAtLeast("Net FEW val 4 +50% 1", "Net OFF masked off");
    assertThat(browser.texts("nav a")).doesNotContain("Unreadable");
    assertThat(browser.find("#rows").getText()).contains("18,446,744,073,709,551,613");
    assertThat(browser.texts("#percentiles figcaption"))
        .contains("Net.WAIT 6 values, from 1 µs to 9 ms");
    assertThat(browser.texts("#imbalance figcaption"))
        .contains("Net.FEW, count Rank 1 is 50% above the mean of 2");
    assertThat(browser.texts("#tasks tbody tr")).contains("io io 1 10 20 ms 10 20% 0 0");

    browser.click("#rows", "Count");
    assertThat(browser.texts("#rows tbody tr").get(0)).contains("MANY");
    browser.click("#rows", "Count");
    assertThat(browser.texts("#rows tbody tr").get(0)).startsWith("Net io FEW val 2");

    String background = browser.find("body").getCssValue("background-color");
    Object flames = pixels(".flame");
    browser.find("#theme").click();
    assertThat(browser.find("body").getCssValue("background-color")).isNotEqualTo(background);
    assertThat(pixels(".flame")).isNotEqualTo(flames);
  }

  @Test
  void textOfTheRunStaysText() throws IOException {
    writeEveryKind(MARKUP);
    Files.writeString(folder.resolve("<b id=x>.json"), "{");
    open();
    for (String section : List.of("#threads", "#spans", "#rows", "#profile", "#tasks")) {
      assertThat(browser.find(section).getText()).contains(MARKUP);
    }
    assertThat(browser.find("#lines").getText()).contains("<i>.java:7");
    assertThat(browser.texts("#unreadable li")).hasSize(1);
    assertThat(browser.find("#unreadable li").getText()).contains("<b id=x>.json");

    WebElement flame = browser.find(".flame");
    browser.driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", flame);
    Object whole = pixels(".flame");
    new Actions(browser.driver).moveToElement(flame, 0, 17).click().perform();
    assertThat(browser.texts("#tip").get(0)).startsWith(MARKUP + " 9 µs, 90% of all");
    assertThat(pixels(".flame")).isNotEqualTo(whole);
    assertThat(browser.texts("b, i")).isEmpty();
  }

  @Test
  void aStallLeadsToWhatBothThreadsWereDoing() throws IOException {
    Pages.stalledWriter(1).end().write(folder);
    open();
    assertThat(browser.texts("#stalls tbody tr"))
        .containsExactly(
            "50 ms 100.0 ms Store.put writer in the calls that it made Store.makeRoom 50 ms Store.put 10 µs compactor Store.compact 100%");
    assertThat(browser.texts("#in-window tbody tr")).contains("compactor 24% idle 76%");

    Object whole = pixels(".zoomable canvas");
    browser.click("#stalls", "50 ms");
    browser.click("#threads", "Zoom in");
    assertThat(browser.texts("#window")).containsExactly("87.5 ms to 162.5 ms (75 ms)");
    assertThat(browser.texts("#in-window tbody tr"))
        .containsExactly(
            "compactor 80% Store.compact 80%", "writer 67% Store.put › Store.makeRoom 67%");
    assertThat(pixels(".zoomable canvas")).isNotEqualTo(whole);

    new Actions(browser.driver).dragAndDropBy(browser.find(".zoomable canvas"), 200, 0).perform();
    browser.settle();
    assertThat(browser.texts("#window").get(0)).matches("7\\d\\.\\d ms to .* \\(75 ms\\)");
    browser.click("#threads", "Whole run");
    assertThat(browser.texts("#window")).containsExactly("0 ms to 250 ms (250 ms)");
  }

  @Test
  void theChartsAreDrawnEvenIfNoFrameEverComes() throws IOException {
    Pages.stalledWriter(1).end().write(folder);
    page = Pages.of(folder);
    browser.openWithNoFrames(page);
    assertThat(browser.texts("#window")).containsExactly("0 ms to 250 ms (250 ms)");
    assertThat(browser.find(".zoomable canvas").getSize().getHeight()).isEqualTo(60);
  }

  @Test
  void aCrowdOfThreadsIsShownAPageAtATime() throws IOException {
    LargeRun.write(folder, 20, 4000);
    open();
    assertThat(browser.texts(".zoomable .lane")).hasSize(1 + 16);
    browser.find("#threads input").sendKeys("rank 17:");
    browser.settle();
    assertThat(browser.texts(".zoomable .lane"))
        .containsExactly("All 40 threads", "rank 17: worker 1", "rank 17: worker 2");
  }

  @Test
  void aProfileByTicksSaysThatItsTimesAreEstimates() throws IOException {
    String tick = Profiles.attribute("XStats tick", "1000 us");
    Profiles.write(folder, Profiles.withMetadata(Profiles.of("main: 1 0 3 3"), tick));
    open();
    assertThat(browser.find("#profile").getText()).contains("times are estimates");
  }

  @Test
  void aComparisonHasChangedRowsBothCurvesAndAFlameGraphOfChanges() throws IOException {
    for (int run = 1; run <= 2; run++) {
      Path own = Files.createDirectory(folder.resolve("run" + run));
      rank(0, 1)
          .with(
              counter("SAME", 5),
              counter("HIT", 100L * run),
              Reports.values("WAIT", StatKind.TIME_VAL, 32L * run))
          .in(own);
      Profiles.write(
          own,
          Profiles.of(
              "main: 1 1 1 " + (1 + 9 * run),
              "work: 1 0 " + 9 * run + " " + 9 * run,
              "main => work: 1 0 " + 9 * run + " " + 9 * run));
    }
    page = folder.resolve("changes.html");
    Run.xstats("report", "--against", folder.resolve("run1"), folder.resolve("run2"), "-o", page);
    browser.open(page);

    assertThat(browser.texts("#comparison tbody tr"))
        .containsAtLeast("Net.HIT count 100 200 +100%", "Net.WAIT p99 32 ns 64 ns +100%");
    assertThat(browser.find("#comparison").getText()).doesNotContain("SAME");
    assertThat(browser.driver.findElements(By.cssSelector("#comparison .curve"))).hasSize(2);
    WebElement flame = browser.find("#comparison .flame");
    browser.driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", flame);
    new Actions(browser.driver).moveToElement(flame, 0, 17).perform();
    assertThat(browser.texts("#tip").get(0)).contains("9 µs in the old run: +100%");
  }

  @Test
  void aRunThatRecordedNothingStillHasAPage() throws IOException {
    rank(0, 1).in(folder);
    Profiles.write(folder, Profiles.of());
    new TimelineFile(0, 1).end().write(folder);
    open();
    assertThat(browser.texts("h1")).containsExactly("app.Main");
  }

  private static Object pixels(String canvas) {
    return browser.driver.executeScript("return arguments[0].toDataURL()", browser.find(canvas));
  }
}
