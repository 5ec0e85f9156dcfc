package dev.xstats.it.manual;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.xstats.it.support.Built;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.Xstats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every command and Java example of the manual, each inside a {@link Recipe}. */
@Order(5)
@Execution(ExecutionMode.CONCURRENT)
class ManualIT {
  private static final Project CHECKOUT = new Project(Built.ROOT);

  @TempDir Path folder;

  private static List<String> filesIn(Path root, int depth) throws IOException {
    try (Stream<Path> files = Files.walk(root, depth)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> root.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  private static List<String> pageFiles() throws IOException {
    return Stream.concat(
            filesIn(Built.ROOT, 1).stream(),
            filesIn(Built.ROOT.resolve("docs"), Integer.MAX_VALUE).stream().map("docs/"::concat))
        .filter(file -> file.endsWith(".md"))
        .toList();
  }

  private static String nameOf(String pageFile) {
    return pageFile.replaceAll(".*/|\\.md$", "");
  }

  /** All, or those that match {@code -Dmanual=REGEX}. */
  static Stream<String> chosenRecipes() throws IOException {
    return filesIn(Runner.RECIPES, 1).stream()
        .filter(Pattern.compile(System.getProperty("manual", "")).asPredicate());
  }

  private static Recipe recipe(String name) {
    return new Recipe(name, new Project(Runner.RECIPES).read(name));
  }

  private static Page page(String name) throws IOException {
    return new Page(
        pageFiles().stream()
            .filter(file -> nameOf(file).equals(name))
            .flatMap(file -> Block.in(file, CHECKOUT.read(file)).stream())
            .toList(),
        filesIn(Runner.RECIPES, 1).stream()
            .map(ManualIT::recipe)
            .filter(recipe -> recipe.page().equals(name))
            .toList());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("pageFiles")
  void everyExampleHasARecipe(String file) throws IOException {
    Page page = page(nameOf(file));
    assertWithMessage("examples that no recipe in %s runs", Runner.RECIPES)
        .that(page.neglected())
        .isEmpty();
    for (Recipe recipe : page.recipes()) {
      for (String mark : recipe.marks(Recipe.ELSEWHERE)) {
        String[] scriptAndWords = mark.split(" ", 2);
        assertThat(CHECKOUT.read(scriptAndWords[0])).contains(scriptAndWords[1]);
      }
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("chosenRecipes")
  void examplesDoWhatTheManualSays(String name) throws IOException {
    Recipe recipe = recipe(name);
    Project project = new Project(folder);
    List<String> expected = recipe.marks(Recipe.EXPECTED);
    if (!recipe.marks(Recipe.HOLE).isEmpty()) {
      assertWithMessage("what %s expects", name).that(expected).isNotEmpty();
    }

    Outcome outcome = Runner.run(recipe, page(recipe.page()).expand(recipe), project);

    assertWithMessage("%s; output:\n%s%s", name, outcome.out(), outcome.err())
        .that(outcome.status())
        .isEqualTo(0);
    assertWithMessage(name).that(outcome.warnings()).isEmpty();
    String cells = String.join("\n", Xstats.cells(outcome.out()));
    for (String regex : expected) {
      assertWithMessage(name).that(cells).containsMatch(Pattern.compile(regex, Pattern.MULTILINE));
    }
    SampleFigures.check(name, outcome, project);
  }

  @Test
  void anExampleWithNoRecipeOrInAnUnknownLanguageIsNamed() {
    String markdown =
        """
        ```sh
        known
        ```
        - An item

          ~~~sh
          new
          ~~~
        ```bash
        known
        ```
        ```
        output
        ```
        """;
    List<Block> blocks = Block.in("a.md", markdown);
    assertThat(new Page(blocks, List.of(new Recipe("a.sh", "#> known"))).neglected())
        .containsExactly("a.md:6", "a.md:9");
    Page stale = new Page(blocks, List.of(new Recipe("a.sh", "#> gone")));
    assertThat(assertThrows(AssertionError.class, stale::neglected))
        .hasMessageThat()
        .isEqualTo("a.sh: 0 examples start with 'gone'");
  }

  @Test
  void aCommandThatFailsEarlyInAListFailsItsRecipe() {
    Recipe recipe = new Recipe("a.sh", "#> echo");
    Page page =
        new Page(
            Block.in("a.md", "```sh\necho 1 && false &&\n  echo 2\necho 3\n```"), List.of(recipe));

    Outcome outcome = Runner.run(recipe, page.expand(recipe), new Project(folder));

    assertThat(outcome.out()).isEqualTo("1\n");
    assertThat(outcome.status()).isEqualTo(1);
  }
}
