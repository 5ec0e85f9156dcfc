package dev.xstats.cli.command;

import dev.xstats.agent.RecordFolder;
import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.read.IoErrors;
import dev.xstats.weaver.MethodPatterns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code xstats record}: a profile, a timeline and a page of any JVM. */
@Command(
    name = "record",
    description = "Record a JVM that is running, or start one, and make a page of it.",
    sortOptions = false,
    customSynopsis = {
      "xstats record -o DIR [OPTIONS] PID",
      "       xstats record -o DIR [OPTIONS] -- java ARGUMENT..."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  xstats record -o run --methods 'org.h2.**' --for 30s 4242",
      "  xstats record -o run --methods 'org.h2.**' -- java -jar app.jar",
      "",
      "The timeline and the trace each end at about " + RecordFolder.MOST_MEGABYTES + " MB.",
      "However this command ends, the JVM gets its own code back."
    })
final class RecordCommand implements Callable<Integer> {
  /** Five ticks. A fast call that sees one or two would pass a lower threshold. */
  private static final long LEAST_THRESHOLD_FOR_TICKS = 5_000_000;

  private final Streams streams;

  @Spec @Nullable CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "PID",
      description = "The JVM's process id or, after --, a command that starts one.")
  List<String> target = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "DIR",
      description = "The folder to write; an earlier recording in it is replaced.")
  @Nullable Path output;

  @Option(
      names = "--methods",
      paramLabel = "PATTERN",
      description =
          "Profile these classes or methods too, as weave --profile does; without it, only the"
              + " program's own probes are recorded.")
  List<String> patterns = new ArrayList<>();

  @Option(
      names = "--for",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "Stop after this long: 30s, 5m. By default, at Ctrl-C or the JVM's end.")
  @Nullable Duration limit;

  @Option(
      names = "--slower-than",
      paramLabel = "TIME",
      converter = ThresholdConverter.class,
      description =
          "Keep only calls this long on the timeline, with their stacks: 5ms. Nothing is throttled.")
  long threshold;

  @Option(
      names = "--arguments",
      paramLabel = "PATTERN",
      description = "Profile these methods too, and put their arguments on their spans.")
  List<String> withArguments = new ArrayList<>();

  @Option(names = "--no-throttle", description = "Count every call, even of short, busy methods.")
  boolean noThrottle;

  @Option(names = "--precise", description = "Count every call, and read the clock for each.")
  boolean precise;

  @Option(names = "--trace", description = "Write the text trace too.")
  boolean trace;

  @Mixin HelpOption help = new HelpOption();

  RecordCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    Map<String, String> request = request();
    RunFolder folder = new RunFolder(Objects.requireNonNull(output));
    boolean isPid = target.size() == 1 && target.get(0).matches("\\d{1,9}");
    if (!isPid && target.get(0).matches("\\d+")) {
      throw usage("give one process id, or -- and a command");
    }
    try {
      Files.createDirectories(folder.path());
    } catch (IOException e) {
      throw IoErrors.at("cannot write " + folder.path(), e);
    }
    try (RecordRun run = new RecordRun(streams, folder, limit)) {
      return isPid
          ? run.attach(Long.parseLong(target.get(0)), request)
          : run.launch(target, request);
    } catch (IOException e) {
      throw IoErrors.at("cannot record " + (isPid ? "process " : "") + target.get(0), e);
    }
  }

  private Map<String, String> request() {
    Map<String, String> request = new HashMap<>();
    putPatterns(RecordFolder.METHODS, patterns, request);
    putPatterns(RecordFolder.ARGUMENTS, withArguments, request);
    if (threshold > 0) {
      request.put(
          "slowerthan",
          threshold < 1_000_000_000 ? threshold + "ns" : threshold / 1_000_000 + "ms");
    }
    if (trace) {
      request.put(RecordFolder.TRACE, "yes");
    }
    request.put(
        "profiletick",
        precise || (threshold > 0 && threshold < LEAST_THRESHOLD_FOR_TICKS) ? "off" : "1ms");
    request.put("profilethrottle", precise || noThrottle ? "off" : "2us");
    return request;
  }

  private static void putPatterns(String name, List<String> patterns, Map<String, String> request) {
    if (!patterns.isEmpty()) {
      String list = String.join(",", patterns).replaceAll("\\s+", " ");
      try {
        MethodPatterns.forAgent(list);
      } catch (IllegalArgumentException bad) {
        throw new BadInputException(String.valueOf(bad.getMessage()), bad);
      }
      request.put(name, list);
    }
  }

  private ParameterException usage(String problem) {
    return new ParameterException(Objects.requireNonNull(spec).commandLine(), problem);
  }
}
