package dev.xstats.cli.command;

import dev.xstats.cli.analyze.MethodPatterns;
import dev.xstats.cli.analyze.WovenClasses;
import dev.xstats.cli.read.CompiledFiles;
import dev.xstats.cli.read.IoErrors;
import dev.xstats.cli.render.WovenCopy;
import dev.xstats.config.Letters;
import dev.xstats.config.Mask;
import dev.xstats.weaver.CompiledOut;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
  private final Streams streams;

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
    List<CompiledFiles> opened = new ArrayList<>();
    try {
      Stream.concat(Stream.of(in), classPath.stream()).map(WeaveCommand::open).forEach(opened::add);
      CompiledFiles files = opened.get(0);
      refuseToOverwrite(files, out);
      Map<String, byte[]> changed = weave(files, opened.subList(1, opened.size()));
      WovenCopy.write(files, changed, out, streams);
      long count = files.names().stream().filter(changed::containsKey).count();
      streams.say("wove " + count + (count == 1 ? " class" : " classes") + " into " + out);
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
    MethodPatterns profiled = new MethodPatterns(patterns, allMethods);
    try {
      Map<String, byte[]> changed =
          WovenClasses.of(files, others, compiledOut, profiled.selection(), optional, streams);
      profiled.requireEachMatched(files.location());
      return changed;
    } catch (IOException e) {
      throw IoErrors.at(files.location(), e);
    }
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
