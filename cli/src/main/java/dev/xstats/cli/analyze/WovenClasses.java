package dev.xstats.cli.analyze;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.read.CompiledFiles;
import dev.xstats.weaver.ClassFileLookup;
import dev.xstats.weaver.ClassLookup;
import dev.xstats.weaver.CompiledOut;
import dev.xstats.weaver.Finding;
import dev.xstats.weaver.Selection;
import dev.xstats.weaver.Weaver;
import dev.xstats.weaver.Woven;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Weaves the classes of a folder or jar, in memory. */
public final class WovenClasses {
  /** Where archives keep their classes. */
  private static final List<String> ROOTS = List.of("", "WEB-INF/classes/", "BOOT-INF/classes/");

  private WovenClasses() {}

  /**
   * The classes that change or are new, by file name.
   *
   * @param classPath where tables and callees are looked for, after the input itself
   * @throws BadInputException if any class cannot be woven
   */
  public static Map<String, byte[]> of(
      CompiledFiles input,
      List<CompiledFiles> classPath,
      CompiledOut compiledOut,
      Selection profiled,
      boolean isOptional,
      Notices notices)
      throws IOException {
    ClassLookup lookup =
        new ClassFileLookup(
            type ->
                Stream.concat(Stream.of(input), classPath.stream())
                    .flatMap(
                        files ->
                            ROOTS.stream()
                                .flatMap(root -> files.classFile(root + type + ".class").stream()))
                    .findFirst());
    Weaver weaver = new Weaver(lookup, compiledOut, profiled, isOptional);
    Map<String, byte[]> changed = new TreeMap<>();
    for (String name : input.names()) {
      if (name.endsWith(".class")) {
        Woven woven = weaver.weave(input.classFile(name).orElseThrow());
        for (Finding finding : woven.findings()) {
          String place = input.describe(name) + placeOf(finding);
          if (finding.kind() == Finding.Kind.REFUSED) {
            throw new BadInputException(place + " cannot be woven: " + finding.message());
          }
          notices.add(place + ": " + finding.message());
        }
        woven.classFile().ifPresent(contents -> changed.put(name, contents));
        woven.companions().forEach(added -> changed.put(added.fileBeside(name), added.classFile()));
      }
    }
    if (!Set.copyOf(input.names()).containsAll(changed.keySet())) {
      addRequirement(weaver, input, changed);
    }
    return changed;
  }

  /** The binary names of the classes in a folder or jar. */
  public static List<String> namesIn(CompiledFiles input) throws IOException {
    return input.names().stream()
        .filter(name -> name.endsWith(".class"))
        .map(
            name ->
                name.replaceAll(
                    "^(" + String.join("|", ROOTS.subList(1, ROOTS.size())) + ")|\\.class$", ""))
        .map(name -> name.replace('/', '.'))
        .toList();
  }

  /** Makes a named module require the runtime, which the new classes call. */
  private static void addRequirement(
      Weaver weaver, CompiledFiles input, Map<String, byte[]> changed) throws IOException {
    for (String name : input.names()) {
      if (name.matches("(META-INF/versions/\\d+/)?module-info\\.class")) {
        input
            .classFile(name)
            .flatMap(weaver::requireRuntime)
            .ifPresent(contents -> changed.put(name, contents));
      }
    }
  }

  private static String placeOf(Finding finding) {
    return (finding.method().isEmpty()
            ? ""
            : (finding.kind() == Finding.Kind.NEEDS_RUNTIME ? ", " : ", method ")
                + finding.method())
        + (finding.line() == 0 ? "" : ", line " + finding.line());
  }
}
