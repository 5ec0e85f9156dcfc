package dev.xstats.cli.command;

import dev.xstats.cli.analyze.CallTree;
import dev.xstats.cli.analyze.FunctionOrder;
import dev.xstats.cli.analyze.ProfileSummary;
import dev.xstats.cli.analyze.ProfileTally;
import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.ThreadProfile;
import dev.xstats.cli.read.InputFile;
import dev.xstats.cli.read.ProfileFile;
import dev.xstats.cli.read.ProfileFinder;
import dev.xstats.cli.read.ProfileReader;
import dev.xstats.cli.render.CallTreeReport;
import dev.xstats.cli.render.FoldedStacks;
import dev.xstats.cli.render.PprofDump;
import dev.xstats.cli.render.PprofReport;
import dev.xstats.cli.render.ProfileLayout;
import dev.xstats.cli.render.ProfileStyle;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code xstats pprof}: where the threads of a program spent their time. */
@Command(
    name = "pprof",
    description = "Report on XStats or TAU profiles, as TAU's pprof does.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  xstats pprof out                     each thread, then the total and the mean",
      "  xstats pprof --flat -s -m -n 10 out  the ten functions that took longest",
      "  xstats pprof --tree out 0 3          the call trees of nodes 0 and 3",
      "  xstats pprof --folded out            the input for a flame graph"
    })
final class PprofCommand implements Runnable {
  private static final String DEFAULT_NAME = "profile";

  private final Streams streams;

  @Parameters(
      paramLabel = "FILE|NODE",
      description =
          "A folder of profiles, a profile (.gz too), or a name with %% for the node. Default:"
              + " the folder PROFILEDIR names, or the current one. A number picks a node.")
  List<File> arguments = new ArrayList<>();

  @Option(
      names = "-f",
      order = 1,
      paramLabel = "PREFIX",
      description = "Read PREFIX.NODE.CONTEXT.THREAD. Default: profile.")
  @Nullable String prefix;

  @Mixin PprofOptions options = new PprofOptions();

  @Mixin OutputOptions output = new OutputOptions();

  PprofCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void run() {
    options.check(output.command());
    List<ProfileFile> files = findFiles();
    List<InputFile> inputs = files.stream().map(ProfileFile::input).toList();
    output.check(ProfileFile.withTables(files));
    ProfileReader reader = new ProfileReader(options.tree, streams);
    ProfileSummary summary = summarize(files, reader, streams.progressOver(inputs));
    if (options.style().order().column() == FunctionOrder.Column.DEVIATION
        && !summary.kind().hasDeviations()) {
      streams.add("these profiles have no deviations for -v to sort by");
    }
    if (summary.kind().isEstimate() && (options.folded || options.dump)) {
      // Programs read these, and would take a further line for data.
      streams.say(PprofReport.ESTIMATES);
    }
    streams.write(output.file, out -> write(out, files, reader, summary));
  }

  private List<ProfileFile> findFiles() {
    Set<Integer> nodes = new LinkedHashSet<>();
    List<String> inputs = new ArrayList<>();
    // As typed, since a File drops the slash by which a shell's completion marks the folder 4711/.
    for (String word :
        output.command().getCommandSpec().positionalParameters().get(0).originalStringValues()) {
      if (word.matches("[0-9]{1,9}")) {
        nodes.add(Integer.valueOf(word));
      } else {
        inputs.add(word);
      }
    }
    ProfileFinder finder = new ProfileFinder(nodes, streams);
    if (inputs.isEmpty()) {
      for (int node : nodes) {
        if (new File(Integer.toString(node)).isDirectory()) {
          streams.add(node + " is taken as a node; write " + node + "/ for the folder");
        }
      }
      finder.addPrefix(prefix != null ? prefix : defaultPrefix());
    }
    for (String input : inputs) {
      finder.addInput(input, Objects.requireNonNullElse(prefix, DEFAULT_NAME));
    }
    return finder.files();
  }

  private static String defaultPrefix() {
    String folder = System.getenv("PROFILEDIR");
    return folder == null || folder.isEmpty() ? DEFAULT_NAME : folder + "/" + DEFAULT_NAME;
  }

  private ProfileSummary summarize(
      List<ProfileFile> files, ProfileReader reader, LongConsumer progress) {
    ProfileTally tally = new ProfileTally(options.view());
    for (ProfileFile file : files) {
      ThreadProfile profile = reader.read(file, progress);
      try {
        tally.add(profile);
      } catch (BadInputException e) {
        throw in(file, e);
      }
    }
    return tally.summary();
  }

  private void write(
      Writer out, List<ProfileFile> files, ProfileReader reader, ProfileSummary summary)
      throws IOException {
    ProfileStyle style = options.style();
    if (options.folded) {
      FoldedStacks.write(out, CallTree.of(summary.total(), style.order(), style.limit()));
      return;
    }
    if (!options.dump) {
      for (String source : files.stream().map(ProfileFile::prefix).distinct().toList()) {
        PprofReport.writeSource(out, source);
      }
    }
    if (options.list) {
      PprofReport.writeNames(out, summary);
      return;
    }
    if (summary.kind().isEstimate() && !options.dump) {
      out.write(PprofReport.ESTIMATES + "\n");
    }
    ProfileLayout layout = beginLayout(out, summary, style);
    for (ProfileFile file : options.summaryOnly ? List.<ProfileFile>of() : files) {
      ThreadProfile profile = reader.read(file, bytes -> {});
      try {
        layout.writeThread(summary.ofThread(profile));
      } catch (BadInputException e) {
        throw in(file, e);
      }
    }
    layout.writeSummary(files.size() > 1 || options.summaryOnly || options.dump);
  }

  private ProfileLayout beginLayout(Writer out, ProfileSummary summary, ProfileStyle style)
      throws IOException {
    if (options.dump) {
      return PprofDump.begin(out, summary, style);
    }
    return options.tree
        ? new CallTreeReport(out, summary, style)
        : new PprofReport(out, summary, style);
  }

  private static BadInputException in(ProfileFile file, BadInputException failure) {
    return new BadInputException(file + ": " + failure.getMessage(), failure);
  }
}
