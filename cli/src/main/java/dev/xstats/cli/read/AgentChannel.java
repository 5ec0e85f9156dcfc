package dev.xstats.cli.read;

import dev.xstats.config.AgentProtocol;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** The command's end of the channel to a {@link LiveAgent}, which is a file that the two share. */
final class AgentChannel {
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(30);
  private static final Duration LEAVE_LIMIT = Duration.ofSeconds(5);
  private static final Duration POLL = Duration.ofMillis(5);

  private final AttachTarget target;
  private final FileChannel file;
  private final FileLock presence;

  private AgentChannel(AttachTarget target, FileChannel file) throws IOException {
    this.target = target;
    this.file = file;
    this.presence = file.lock(AgentProtocol.COMMAND_LOCK, 1, false);
    LiveAgent.post(file, LiveAgent.ANSWERED, "");
  }

  /** Starts an agent in a JVM. */
  static AgentChannel open(long pid) throws IOException {
    AttachTarget target = AttachTarget.check(pid);
    Path path = target.createTempFile();
    path.toFile().deleteOnExit();
    FileChannel file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE);
    try {
      AgentChannel channel = new AgentChannel(target, file);
      target.share(path);
      channel.loadAgent(target.nameOf(path));
      return channel;
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    } finally {
      Files.deleteIfExists(path);
    }
  }

  private void loadAgent(String sharedFile) throws IOException {
    target.loadAgent(AgentJar::ofLive, sharedFile);
    if (!LiveAgent.isLocked(file, AgentProtocol.AGENT_LOCK)) {
      throw target.failure("took the agent, which then could not open " + sharedFile + " or start");
    }
  }

  /**
   * Sends a request, and waits for the answer.
   *
   * @throws EOFException if the agent has gone, as it does with its JVM
   */
  String ask(String request) throws IOException {
    LiveAgent.post(file, LiveAgent.ASKED, request);
    long start = System.nanoTime();
    while (true) {
      boolean present = LiveAgent.isLocked(file, AgentProtocol.AGENT_LOCK);
      int state = LiveAgent.state(file);
      if (state == LiveAgent.ANSWERED) {
        return LiveAgent.text(file);
      }
      if (state == LiveAgent.FAILED) {
        throw target.failure("answers: " + LiveAgent.text(file));
      }
      if (!present) {
        throw new EOFException();
      }
      if (!pause(start, ANSWER_LIMIT)) {
        throw target.failure(
            "has not answered for "
                + ANSWER_LIMIT.toSeconds()
                + " s; it is paused, or one of its gauge or dump callbacks is blocked");
      }
    }
  }

  /** Waits until the agent has let go of everything. One that is paused does so when it wakes. */
  void close() throws IOException {
    try (file) {
      presence.release();
      long start = System.nanoTime();
      while (LiveAgent.isLocked(file, AgentProtocol.AGENT_LOCK)) {
        if (!pause(start, LEAVE_LIMIT)) {
          return;
        }
      }
    }
  }

  private static boolean pause(long startNanos, Duration limit) {
    LockSupport.parkNanos(POLL.toNanos());
    return System.nanoTime() - startNanos < limit.toNanos();
  }
}
