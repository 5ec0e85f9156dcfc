package dev.xstats.cli.command;

import dev.xstats.cli.analyze.WovenClasses;
import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.read.CompiledFiles;
import dev.xstats.cli.read.IoErrors;
import dev.xstats.cli.render.WovenCopy;
import dev.xstats.cli.render.WovenJar;
import dev.xstats.config.Letters;
import dev.xstats.config.Mask;
import dev.xstats.weaver.CompiledOut;
import dev.xstats.weaver.MethodPatterns;
import dev.xstats.weaver.Selection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code xstats weave}: what the processor does under javac, for classes from any compiler. */
@Command(
    name = "weave",
    description = "Write a woven copy of a folder of classes, or of a jar.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  xstats weave classes -o woven -cp lib.jar",
      "  xstats weave app.jar -o profiled.jar --profile 'com.acme.**'"
    })
final class WeaveCommand implements Runnable {
  private static final int DEEPEST_JAR = 3;

  private final Streams streams;

  /** All that is to be closed at the end. */
  private final List<CompiledFiles> opened = new ArrayList<>();

  /** Those of the input, for suggesting what a pattern was meant to be. */
  private final List<String> classNames = new ArrayList<>();

  private long wovenCount;

  @Spec @Nullable CommandSpec spec;

  @Parameters(paramLabel = "IN", description = "A folder of classes, or a jar. It is not changed.")
  @Nullable Path input;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT",
      description = "The folder or jar to write.")
  @Nullable Path output;

  @Option(
      names = {"-cp", "--class-path"},
      paramLabel = "PATH",
      split = "${sys:path.separator}",
      description = "Folders and jars with the tables and @CallerLine methods that IN calls.")
  List<Path> classPath = new ArrayList<>();

  @Option(
      names = "--profile",
      paramLabel = "PATTERN",
      split = ",",
      description =
          "Profile the methods of these classes, or those after ::. * stands for part of a name, ** for any packages too.")
  List<String> patterns = new ArrayList<>();

  @Option(
      names = "--all-methods",
      description = "With --profile, include getters and other trivial methods.")
  boolean allMethods;

  @Option(
      names = "--optional",
      description = "Let the classes run with no runtime, as -Axstats.optional=true does.")
  boolean optional;

  @Option(
      names = "--trace-mask",
      paramLabel = "MASK",
      converter = MaskConverter.class,
      description = "Keep only these letters of Trace.printf, message and enabled.")
  Mask trace = Mask.ALL;

  @Option(
      names = "--stats-mask",
      paramLabel = "MASK",
      converter = MaskConverter.class,
      description = "Keep only these letters of Trace.statsPrintf.")
  Mask stats = Mask.ALL;

  @Option(
      names = "--profile-mask",
      paramLabel = "MASK",
      converter = MaskConverter.class,
      description = "Keep only these letters of regions and of Profile.value.")
  Mask profile = Mask.ALL;

  @Mixin HelpOption help = new HelpOption();

  WeaveCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    Path in = Objects.requireNonNull(input);
    Path out = Objects.requireNonNull(output);
    try {
      Stream.concat(Stream.of(in), classPath.stream()).map(WeaveCommand::open).forEach(opened::add);
      CompiledFiles files = opened.get(0);
      refuseToOverwrite(files, out);
      Map<String, byte[]> changed = weave(files, List.copyOf(opened.subList(1, opened.size())));
      WovenCopy.write(files, changed, out, streams);
      streams.say(
          "wove " + wovenCount + (wovenCount == 1 ? " class" : " classes") + " into " + out);
    } catch (IOException e) {
      throw IoErrors.at("cannot write " + out, e);
    } finally {
      opened.forEach(WeaveCommand::close);
    }
  }

  private Map<String, byte[]> weave(CompiledFiles files, List<CompiledFiles> others) {
    CompiledOut compiledOut =
        new CompiledOut(
            Letters.missingFrom(trace.letters()),
            Letters.missingFrom(stats.letters()),
            scope -> Letters.missingFrom(profile.lettersFor(scope)),
            trace.lettersOfAnyScope() == Letters.NONE);
    try {
      MethodPatterns profiled = parsePatterns();
      Map<String, byte[]> changed = weave(files, others, compiledOut, profiled.selection(), 0);
      List<String> mismatches = profiled.mismatches(classNames, "in " + files);
      if (!mismatches.isEmpty()) {
        throw new BadInputException(mismatches.get(0));
      }
      return changed;
    } catch (IOException e) {
      throw IoErrors.at(files.location(), e);
    }
  }

  private MethodPatterns parsePatterns() {
    try {
      return new MethodPatterns(patterns, allMethods);
    } catch (IllegalArgumentException bad) {
      throw new BadInputException(String.valueOf(bad.getMessage()), bad);
    }
  }

  /** The files that change or are new, among them the jars inside a jar. */
  private Map<String, byte[]> weave(
      CompiledFiles files,
      List<CompiledFiles> others,
      CompiledOut compiledOut,
      Selection profiled,
      int depth)
      throws IOException {
    Map<String, CompiledFiles> nested = new TreeMap<>();
    for (String name : files.names()) {
      if (files.isJar() && depth < DEEPEST_JAR && name.endsWith(".jar")) {
        files.nested(name).ifPresent(jar -> nested.put(name, jar));
        Stream.ofNullable(nested.get(name)).forEach(opened::add);
      }
    }
    classNames.addAll(WovenClasses.namesIn(files));
    List<CompiledFiles> reach = Stream.concat(nested.values().stream(), others.stream()).toList();
    Map<String, byte[]> changed =
        WovenClasses.of(files, reach, compiledOut, profiled, optional, streams);
    wovenCount += files.names().stream().filter(changed::containsKey).count();
    for (Map.Entry<String, CompiledFiles> jar : nested.entrySet()) {
      Map<String, byte[]> inside = weave(jar.getValue(), reach, compiledOut, profiled, depth + 1);
      if (!inside.isEmpty()) {
        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        WovenJar.write(jar.getValue(), inside, copy, streams);
        changed.put(jar.getKey(), copy.toByteArray());
      }
    }
    return changed;
  }

  private static CompiledFiles open(Path location) {
    try {
      return CompiledFiles.open(location);
    } catch (IOException e) {
      throw IoErrors.at(location, e);
    }
  }

  private static void close(CompiledFiles files) {
    try {
      files.close();
    } catch (IOException e) {
      throw IoErrors.at(files.location(), e);
    }
  }

  private void refuseToOverwrite(CompiledFiles files, Path out) throws IOException {
    Path from = files.location().toRealPath();
    Path to = realPathOf(out.toAbsolutePath().normalize());
    String problem = null;
    if (OutputFiles.isStdout(out)) {
      problem = "-o must name the folder or jar to write, not stdout";
    } else if (to.startsWith(from) || (!files.isJar() && from.startsWith(to))) {
      problem = "-o must lie apart from the input, which is never changed";
    } else if (Files.exists(to) && Files.isDirectory(to) == files.isJar()) {
      problem = "-o must be a " + (files.isJar() ? "jar" : "folder") + ", as the input is";
    }
    if (problem != null) {
      throw new ParameterException(Objects.requireNonNull(spec).commandLine(), problem);
    }
  }

  private static Path realPathOf(Path absolute) throws IOException {
    Path parent = absolute.getParent();
    return parent == null || Files.exists(absolute)
        ? absolute.toRealPath()
        : realPathOf(parent).resolve(absolute.getFileName());
  }
}
