package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.xstats.SourceLine;
import dev.xstats.StatValue;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Woven and unwoven builds of random methods do the same, whatever the masks. */
class WeavingPropertyTest {
  private static final long FIRST_SEED = Long.getLong("weaving.seed", 4);
  private static final int CLASSES = Integer.getInteger("weaving.classes", 6);
  private static final int METHODS = 12;
  private static final int INPUTS = 8;

  @TempDir Path folder;

  /** What a method did for each input, and what its rows should then hold. */
  private record Behaviour(
      List<String> outcomes, long calls, long arguments, long returns, long results) {}

  private Build build(String name, String... options) throws IOException {
    Build build = new Build(folder.resolve(name));
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("-nowarn", build.source("World", RandomMethods.WORLD)));
    for (int i = 0; i < CLASSES; i++) {
      arguments.add(
          build.source("R" + i, new RandomMethods(FIRST_SEED + i).type("R" + i, METHODS)));
    }
    Build.Result result = build.javac(arguments.toArray(String[]::new));
    assertWithMessage(result.output()).that(result.status()).isEqualTo(0);
    return build;
  }

  private static Map<String, Behaviour> run(Program program) throws ReflectiveOperationException {
    Map<String, Behaviour> all = new LinkedHashMap<>();
    for (int i = 0; i < CLASSES; i++) {
      for (int method = 0; method < METHODS; method++) {
        all.put("R" + i + " " + method, run(program, program.load("R" + i), "m" + method));
      }
    }
    return all;
  }

  private static Behaviour run(Program program, Class<?> type, String name)
      throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructor(int.class);
    Method method = type.getDeclaredMethod(name, long.class, int.class);
    Field logField = program.load("World").getDeclaredField("LOG");
    Field field = program.load("World").getDeclaredField("field");
    Stream.of(constructor, method, logField, field).forEach(member -> member.setAccessible(true));
    StringBuilder log = (StringBuilder) logField.get(null);
    field.set(null, 0);
    List<String> outcomes = new ArrayList<>();
    long calls = 0;
    long arguments = 0;
    long returns = 0;
    long results = 0;
    for (int input = 0; input < INPUTS; input++) {
      log.setLength(0);
      try {
        Object instance = constructor.newInstance(input);
        calls++;
        arguments += input;
        long result = ((Number) method.invoke(instance, 0L, input)).longValue();
        returns++;
        results += result;
        log.append("returns ").append(result);
      } catch (InvocationTargetException e) {
        log.append(e.getCause())
            .append(" in line ")
            .append(e.getCause().getStackTrace()[0].getLineNumber());
      }
      outcomes.add(log + ", field " + field.get(null));
    }
    return new Behaviour(outcomes, calls, arguments, returns, results);
  }

  private static void assertRowsAgree(Program program, Map<String, Behaviour> behaviours)
      throws ReflectiveOperationException {
    for (Map.Entry<String, Behaviour> entry : behaviours.entrySet()) {
      String[] names = entry.getKey().split(" ", -1);
      List<Long> figures = new ArrayList<>();
      for (String row : List.of("C", "T", "A", "R")) {
        StatValue value = program.read(names[0] + "Stats", row + names[1]);
        figures.add(value.count());
        if (row.equals("A") || row.equals("R")) {
          figures.add(value.sum());
        }
      }
      Behaviour b = entry.getValue();
      assertWithMessage(entry.getKey())
          .that(figures)
          .isEqualTo(
              List.of(b.calls(), b.calls(), b.calls(), b.arguments(), b.returns(), b.results()));
    }
  }

  @Test
  void shouldGiveTheSameResultsEffectsAndExceptions() throws Exception {
    Map<String, Behaviour> expected;
    StatValue puts;
    try (Program unwoven = new Program(build("unwoven", "-Axstats.weave=false"))) {
      expected = run(unwoven);
      puts = unwoven.read("NetStats", "PUT");
    }
    assertThat(expected.values().stream().mapToLong(Behaviour::returns).sum())
        .isGreaterThan(CLASSES);
    assertThat(expected.toString()).containsMatch("IllegalStateException");

    try (Program woven = new Program(build("woven"))) {
      assertThat(run(woven)).isEqualTo(expected);
      assertRowsAgree(woven, expected);
      assertThat(woven.read("NetStats", "PUT").sum()).isEqualTo(puts.sum());
      assertThat(woven.read("NetStats", "PUT").count()).isEqualTo(puts.count());
      assertThat(SourceLine.current()).isEmpty();
      for (String mask : List.of("GN", "none")) {
        woven.setMasks(mask);
        assertWithMessage("run-time mask " + mask).that(run(woven)).isEqualTo(expected);
      }
    }
    for (String mask : List.of("GPN", "none")) {
      Build build =
          build(
              mask,
              "-g",
              "-Axstats.stats=" + mask,
              "-Axstats.trace=" + mask,
              "-Axstats.profile=" + mask);
      try (Program compiledOut = new Program(build)) {
        assertWithMessage("compile-time mask " + mask).that(run(compiledOut)).isEqualTo(expected);
      }
    }
  }
}
