package dev.xstats.it.manual;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The blocks of a page, cut up by the holes of its recipes. */
record Page(List<Block> blocks, List<Recipe> recipes) {
  /** Output, data, and the build fragments that {@code release/check} follows. */
  private static final Set<String> NOT_PROGRAMS =
      Set.of("", "text", "json", "promql", "xml", "groovy");

  private static final Pattern ELISION = Pattern.compile("(?<=\\s)\\.\\.\\.(?=\\s|$)");
  private static final Pattern CONTINUED_OR_EMPTY = Pattern.compile(".*(&&|\\||\\\\)|\\s*");

  private record Cut(Block block, int line) {}

  /** Where the examples are that no recipe runs. */
  List<String> neglected() {
    List<Cut> cuts = cuts();
    return blocks.stream()
        .filter(block -> !NOT_PROGRAMS.contains(block.language()))
        .filter(block -> !cuts.contains(new Cut(block, 0)))
        .map(Block::place)
        .toList();
  }

  /** The recipe with the examples in its holes. */
  String expand(Recipe recipe) {
    return recipe
        .text()
        .lines()
        .map(line -> recipe.markOn(line, Recipe.HOLE).map(hole -> fill(recipe, hole)).orElse(line))
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private String fill(Recipe recipe, String hole) {
    Iterator<String> parts = partsOf(hole).iterator();
    List<String> lines = linesFrom(find(recipe, parts.next()));
    String example = String.join("\n", recipe.isJava() ? lines : withStatusChecks(lines));
    return ELISION
        .matcher(example)
        .replaceAll(elision -> parts.hasNext() ? Matcher.quoteReplacement(parts.next()) : "");
  }

  /** {@code set -e} would overlook a failure before {@code &&}. */
  private static List<String> withStatusChecks(List<String> commands) {
    return commands.stream()
        .map(line -> CONTINUED_OR_EMPTY.matcher(line).matches() ? line : line + "\nended $?")
        .toList();
  }

  private List<String> linesFrom(Cut start) {
    List<Cut> cuts = cuts();
    List<String> lines = start.block().lines();
    int end = start.line() + 1;
    while (end < lines.size() && !cuts.contains(new Cut(start.block(), end))) {
      end++;
    }
    return lines.subList(start.line(), end);
  }

  private List<Cut> cuts() {
    List<Cut> cuts = new ArrayList<>();
    for (Recipe recipe : recipes) {
      Stream.concat(
              recipe.marks(Recipe.HOLE).stream().map(hole -> partsOf(hole).get(0)),
              recipe.marks(Recipe.ELSEWHERE).stream().map(mark -> mark.split(" ", 2)[1]))
          .forEach(words -> cuts.add(find(recipe, words)));
    }
    return cuts;
  }

  private static List<String> partsOf(String hole) {
    return ELISION.splitAsStream(hole).map(String::strip).toList();
  }

  private static String cells(String line) {
    return line.strip().replaceAll(" +", " ");
  }

  /** The start of a block wins over lines within one. */
  private Cut find(Recipe recipe, String words) {
    List<Cut> lines =
        blocks.stream()
            .filter(block -> block.language().equals(recipe.language()))
            .flatMap(
                block ->
                    IntStream.range(0, block.lines().size())
                        .filter(line -> cells(block.lines().get(line)).startsWith(words))
                        .mapToObj(line -> new Cut(block, line)))
            .toList();
    List<Cut> starts = lines.stream().filter(cut -> cut.line() == 0).toList();
    List<Cut> found = starts.isEmpty() ? lines : starts;
    if (found.size() != 1) {
      throw new AssertionError(
          recipe.name() + ": " + found.size() + " examples start with '" + words + "'");
    }
    return found.get(0);
  }
}
