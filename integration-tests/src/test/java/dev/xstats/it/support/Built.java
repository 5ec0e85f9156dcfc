package dev.xstats.it.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the build has made, and the programs that it runs with. */
public final class Built {
  public static final String VERSION = System.getProperty("it.version");
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  public static final Path ANNOTATIONS = jar("annotations");
  public static final Path RUNTIME = jar("runtime");
  public static final Path PROCESSOR = jar("processor");
  public static final Path CLI = ROOT.resolve("cli/target/xstats.jar");
  public static final Path SAMPLES = ROOT.resolve("samples/target/samples.jar");
  public static final Path SERVICE = ROOT.resolve("samples/service/target/service.jar");
  public static final Path POOL = ROOT.resolve("samples/pool/target/pool.jar");
  public static final Path BOOT = ROOT.resolve("samples/boot/target/shop.jar");
  public static final Path AGENT = jar("agent");
  public static final Path MICROMETER = jar("micrometer");
  public static final Path TEST_CLASSES = Path.of("target/test-classes").toAbsolutePath();

  /** The runtime with what it depends on. */
  public static final String LIBRARIES = path(RUNTIME, ANNOTATIONS);

  private Built() {}

  private static Path jar(String module) {
    return ROOT.resolve(module + "/target/xstats-" + module + "-" + VERSION + ".jar");
  }

  /** The jar that a class of a library is in. */
  public static Path jarOf(String className) {
    try {
      return Path.of(
          Class.forName(className, false, Built.class.getClassLoader())
              .getProtectionDomain()
              .getCodeSource()
              .getLocation()
              .toURI());
    } catch (ClassNotFoundException | URISyntaxException e) {
      throw new AssertionError(e);
    }
  }

  /** Joins the entries of a class or module path. */
  public static String path(Object... entries) {
    return Stream.of(entries).map(Object::toString).collect(Collectors.joining(File.pathSeparator));
  }

  /** A program of the JDK that runs the tests. */
  public static Path jdk(String tool) {
    return Path.of(System.getProperty("java.home"), "bin", tool);
  }

  /** Skips the test on a JDK that lacks what it is about. */
  public static void needJdk(int feature) {
    assumeTrue(Runtime.version().feature() >= feature, "needs JDK " + feature + " or later");
  }

  /**
   * The launcher of a release of Java, under {@code JAVA8_HOME} or the like, or in {@code
   * /usr/lib/jvm}. Where it is absent the test is skipped, but in CI it fails.
   */
  public static Path needJava(int feature) throws IOException {
    if (feature == Runtime.version().feature()) {
      return jdk("java");
    }
    List<Path> homes = new ArrayList<>();
    Optional.ofNullable(System.getenv("JAVA" + feature + "_HOME"))
        .ifPresent(home -> homes.add(Path.of(home)));
    Pattern version = Pattern.compile("(?m)^JAVA_VERSION=\"(1\\.)?" + feature + "\\b");
    for (File home :
        Objects.requireNonNullElse(new File("/usr/lib/jvm").listFiles(), new File[0])) {
      Path release = home.toPath().resolve("release");
      if (Files.exists(release) && version.matcher(Files.readString(release)).find()) {
        homes.add(home.toPath());
      }
    }
    return need("Java " + feature, homes.stream().map(home -> home.resolve("bin/java")));
  }

  /** A program on the PATH. Where it is absent the test is skipped, but in CI it fails. */
  public static Path needProgram(String name) {
    String[] folders = System.getenv("PATH").split(File.pathSeparator);
    return need(name, Stream.of(folders).map(folder -> Path.of(folder, name)));
  }

  private static Path need(String name, Stream<Path> candidates) {
    Optional<Path> found = candidates.filter(Files::isExecutable).findFirst();
    assumeTrue(found.isPresent() || System.getenv("CI") != null, name + " is not installed");
    return found.orElseThrow(() -> new AssertionError(name + " is not installed"));
  }

  /**
   * Runs a program of these tests in a JVM of its own; options start with a dash. It is a {@link
   * #quickProgram} unless an option tunes the JVM, as {@code -Xmx} does.
   */
  public static Command program(Path folder, Class<?> main, String... optionsAndArguments) {
    return QuickJvm.isTuned(List.of(optionsAndArguments))
        ? java(folder, List.of(), main, optionsAndArguments)
        : quickProgram(folder, main, optionsAndArguments);
  }

  /** Runs a program of these tests in a {@link QuickJvm} with {@link SharedClasses}. */
  public static Command quickProgram(Path folder, Class<?> main, String... optionsAndArguments) {
    return java(
        folder, List.of(QuickJvm.OPTIONS, SharedClasses.OF_RUNTIME), main, optionsAndArguments);
  }

  private static Command java(
      Path folder, List<?> defaults, Class<?> main, String... optionsAndArguments) {
    Map<Boolean, List<String>> words =
        Stream.of(optionsAndArguments)
            .collect(Collectors.partitioningBy(word -> word.startsWith("-")));
    return new Command(
        folder,
        jdk("java"),
        defaults,
        "-cp",
        path(LIBRARIES, TEST_CLASSES),
        words.get(true),
        main.getName(),
        words.get(false));
  }
}
