package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.RankReport;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A running JVM, with a session in each of its copies of the runtime. Only requests of version 1
 * are made, which every runtime serves.
 */
public final class LiveJvm implements AutoCloseable {
  /** The JVM has ended, or has ended the agent's thread. */
  public static final class Gone extends Exception {
    private static final long serialVersionUID = 1;
  }

  private final long pid;
  private final AgentChannel channel;
  private final ReportReader reader = new ReportReader();
  private int runtimes;

  private LiveJvm(long pid, AgentChannel channel) {
    this.pid = pid;
    this.channel = channel;
  }

  /**
   * Attaches to a process.
   *
   * @throws BadInputException if it is not a JVM, has no XStats or refuses
   */
  public static LiveJvm attach(long pid) throws Gone {
    AttachModule.require("live");
    LiveJvm jvm;
    try {
      jvm = new LiveJvm(pid, AgentChannel.open(pid));
    } catch (IOException e) {
      throw IoErrors.at("cannot attach to process " + pid, e);
    }
    try {
      jvm.runtimes = Integer.parseInt(jvm.ask(""));
      if (jvm.runtimes == 0) {
        throw new BadInputException("process " + pid + " has no XStats, or has not yet used it");
      }
      return jvm;
    } catch (Gone | RuntimeException e) {
      jvm.close();
      throw e;
    }
  }

  /**
   * Switches on the mask's letters in each runtime, beside what the program counts, until this is
   * closed.
   */
  public void hold(String mask) throws Gone {
    askEach("hold", mask);
  }

  /** What each runtime has recorded since the last call. The first call only starts the clock. */
  public List<RankReport> interval(boolean withInstances) throws Gone {
    return askEach("interval", withInstances ? "instances" : "totals").stream()
        .map(report -> reader.read("the report of process " + pid, report))
        .toList();
  }

  /** How many copies of the runtime the JVM has. */
  public int runtimes() {
    return runtimes;
  }

  /** One runtime's own report, as {@code text}, {@code json} or {@code prom FILENAME}. */
  public String dump(int runtime, String format) throws Gone {
    return ask(runtime + " dump " + format);
  }

  private List<String> askEach(String request, String argument) throws Gone {
    List<String> answers = new ArrayList<>();
    for (int runtime = 0; runtime < runtimes; runtime++) {
      answers.add(ask(runtime + " " + request + " " + argument));
    }
    return answers;
  }

  private String ask(String request) throws Gone {
    try {
      return channel.ask(request);
    } catch (EOFException e) {
      throw new Gone();
    } catch (IOException e) {
      throw IoErrors.at("cannot talk to process " + pid, e);
    }
  }

  /** Leaves the JVM counting only what its program asked for. */
  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw IoErrors.at("cannot talk to process " + pid, e);
    }
  }
}
