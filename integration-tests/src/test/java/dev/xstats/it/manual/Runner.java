package dev.xstats.it.manual;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.QuickJvm;
import dev.xstats.it.support.SharedClasses;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Runs a filled recipe in a folder of its own. */
final class Runner {
  static final Path RECIPES = Path.of("src/test/manual").toAbsolutePath();

  /** A script's status when it lacks something. */
  private static final int SKIPPED = 77;

  private static final Pattern PACKAGE = Pattern.compile("(?m)^package (.+);");

  private Runner() {}

  static Outcome run(Recipe recipe, String filled, Project project) {
    return recipe.isJava() ? java(recipe, filled, project) : shell(filled, project);
  }

  private static Outcome java(Recipe recipe, String source, Project project) {
    Path folder = project.write("Main.java", source).folder();
    String libraries = System.getProperty("java.class.path");
    project.javacOn(List.of("Main.java"), "-cp", libraries, "-Werror", "-d", folder).succeeded();
    return project.run(
        "java",
        "-cp",
        Built.path(Built.LIBRARIES, folder, libraries),
        "-Dxstats.statsfile=stdout",
        recipe.marks(Recipe.JVM_OPTION),
        PACKAGE.matcher(source).results().map(name -> name.group(1) + ".").findFirst().orElse("")
            + "Main");
  }

  /** The script {@code xstats} splits its options at spaces, so a path with one cannot be given. */
  private static String cliOptions() {
    return SharedClasses.OF_CLI.stream()
        .filter(option -> !option.contains(" "))
        .findAny()
        .orElse("");
  }

  private static Outcome shell(String script, Project project) {
    project.write("recipe.sh", script);
    Outcome outcome =
        new Command(project.folder(), "bash", RECIPES.resolve("support/run"), "./recipe.sh")
            .env("CHECKOUT", Built.ROOT)
            .env("JAVA_TOOL_OPTIONS", QuickJvm.VARIABLE)
            .env("JAVA_OPTS", cliOptions())
            .env("VERSION", Built.VERSION)
            .env("LOCAL_REPOSITORY", System.getProperty("it.localRepository"))
            .run();
    assumeFalse(outcome.status() == SKIPPED && System.getenv("CI") == null, outcome.err());
    return outcome;
  }
}
