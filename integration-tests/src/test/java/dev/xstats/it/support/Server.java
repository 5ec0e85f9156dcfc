package dev.xstats.it.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A program that runs until it is stopped. */
public final class Server implements AutoCloseable {
  private static final Duration LIMIT = Duration.ofMinutes(2);
  private static final long POLL_MILLIS = 50;

  private final Process process;
  private final Path out;
  private final Path err;

  Server(Process process, Path out, Path err) {
    this.process = process;
    this.out = out;
    this.err = err;
  }

  public long pid() {
    return process.pid();
  }

  /** Waits for something that this program is to bring about. */
  public void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + LIMIT.toNanos();
    while (!condition.call()) {
      if (!process.isAlive() || System.nanoTime() - deadline > 0) {
        throw new AssertionError("Waited in vain for " + what + "; output:\n" + output());
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  /** Waits until it prints a match, and returns the first group. */
  public String awaitOutput(String regex) throws Exception {
    Matcher match = Pattern.compile(regex).matcher("");
    await(regex, () -> match.reset(output()).find());
    return match.group(1);
  }

  private String output() throws IOException {
    return Files.readString(out) + Files.readString(err);
  }

  /** Asks it to end, and waits for that. */
  public Outcome stop() throws IOException, InterruptedException {
    process.destroy();
    return new Outcome(process.waitFor(), Files.readString(out), Files.readString(err));
  }

  @Override
  public void close() throws IOException {
    Command.kill(process.toHandle());
    Files.delete(out);
    Files.delete(err);
  }
}
