package dev.xstats.cli.command;

import dev.xstats.host.ThisProcess;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;

/** {@code xstats} itself, which only holds the commands. */
@Command(
    name = "xstats",
    description = "Report on the files that an XStats run left.",
    mixinStandardHelpOptions = true,
    versionProvider = RootCommand.Version.class,
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExamples:%n",
    footer = {
      "  xstats summary out            totals and imbalance over a job's ranks",
      "  xstats trace out              gets, puts and barriers by source line",
      "  xstats pprof --tree out       a profile's call trees",
      "  xstats timeline out           who was busy, who waited, and for whom",
      "  xstats slow out               which calls were slow, and why",
      "  xstats trace --help           the options of one command",
      "  source <(xstats completion)   complete commands and options in this shell",
      "",
      "Exit status: 0 done, 1 bad input or a failed check, 2 bad usage."
    })
final class RootCommand {
  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"xstats " + ThisProcess.LIBRARY_VERSION};
    }
  }
}
