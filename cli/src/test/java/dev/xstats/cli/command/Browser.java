package dev.xstats.cli.command;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium. Both of its programs come from the PATH, so Selenium downloads nothing. */
final class Browser implements AutoCloseable {
  private static final Pattern REQUEST = Pattern.compile("\"url\":\"([^\"]*)\"");

  final ChromeDriver driver;

  Browser(String... arguments) {
    ChromeOptions options = new ChromeOptions().setBinary(onPath("chromium"));
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--window-size=1280,900");
    options.addArguments(arguments);
    if ("root".equals(System.getProperty("user.name"))) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability(
        "goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(onPath("chromedriver"))
                .withTimeout(Duration.ofMinutes(1))
                .build(),
            options);
    driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(20));
    driver.get("about:blank");
  }

  private static File onPath(String program) {
    Optional<File> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(folder -> new File(folder, program))
            .filter(File::canExecute)
            .findFirst();
    assumeTrue(found.isPresent() || System.getenv("CI") != null, program + " is not installed");
    return found.orElseThrow(() -> new AssertionError(program + " is not installed"));
  }

  void open(Path page) {
    requests();
    driver.get(page.toUri().toString());
    find("main[aria-busy=false]");
  }

  /** Opens a page that gets no animation frames, as in a hidden tab. */
  void openWithNoFrames(Path page) {
    Map<String, Object> script =
        driver.executeCdpCommand(
            "Page.addScriptToEvaluateOnNewDocument",
            Map.of("source", "requestAnimationFrame = () => 0"));
    open(page);
    driver.executeCdpCommand("Page.removeScriptToEvaluateOnNewDocument", script);
  }

  /** Waits until what was asked for has been drawn. */
  void settle() {
    for (int frame = 0; frame < 3; frame++) {
      driver.executeAsyncScript("requestAnimationFrame(arguments[0])");
    }
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  void click(String section, String label) {
    WebElement button = find(section).findElement(By.xpath(".//button[.='" + label + "']"));
    driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", button);
    button.click();
    settle();
  }

  /** The text of each match, with one space between words. */
  List<String> texts(String selector) {
    List<?> texts =
        (List<?>)
            driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText)",
                selector);
    return texts.stream().map(text -> text.toString().strip().replaceAll("\\s+", " ")).toList();
  }

  /** All that was logged since the last call. */
  List<String> console() {
    return log(LogType.BROWSER).toList();
  }

  /** The addresses asked for since the last call, apart from those that hold their own data. */
  List<String> requests() {
    return log(LogType.PERFORMANCE)
        .filter(event -> event.contains("\"Network.requestWillBeSent\""))
        .flatMap(event -> REQUEST.matcher(event).results().map(url -> url.group(1)))
        .filter(url -> !url.isEmpty() && !url.startsWith("data:"))
        .distinct()
        .toList();
  }

  private Stream<String> log(String type) {
    return driver.manage().logs().get(type).getAll().stream().map(LogEntry::getMessage);
  }

  @Override
  public void close() {
    driver.quit();
  }
}
