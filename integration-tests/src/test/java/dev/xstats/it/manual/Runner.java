package dev.xstats.it.manual;

import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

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
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                log,
                log,
                "-cp",
                libraries,
                "-processorpath",
                Built.PROCESSOR.toString(),
                "-Werror",
                "-d",
                folder.toString(),
                folder.resolve("Main.java").toString());
    assertWithMessage(log.toString(Charset.defaultCharset())).that(status).isEqualTo(0);
    return project.run(
        "java",
        "-cp",
        Built.path(folder, libraries),
        "-Dxstats.statsfile=stdout",
        recipe.marks(Recipe.JVM_OPTION),
        PACKAGE.matcher(source).results().map(name -> name.group(1) + ".").findFirst().orElse("")
            + "Main");
  }

  private static Outcome shell(String script, Project project) {
    project.write("recipe.sh", script);
    Outcome outcome =
        new Command(project.folder(), "bash", RECIPES.resolve("support/run"), "./recipe.sh")
            .env("CHECKOUT", Built.ROOT)
            .env("VERSION", Built.VERSION)
            .env("LOCAL_REPOSITORY", System.getProperty("it.localRepository"))
            .run();
    assumeFalse(outcome.status() == SKIPPED && System.getenv("CI") == null, outcome.err());
    return outcome;
  }
}
