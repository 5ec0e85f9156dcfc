package dev.xstats.cli.read;

import static dev.xstats.agent.RecordFolder.MOST_RUNTIMES;
import static dev.xstats.agent.RecordFolder.REQUEST;
import static dev.xstats.agent.RecordFolder.STATUS;
import static dev.xstats.config.AgentProtocol.AGENT_LOCK;
import static dev.xstats.config.AgentProtocol.COMMAND_LOCK;
import static dev.xstats.config.AgentProtocol.GO_ON_LOCK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.xstats.cli.model.BadInputException;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The command's end of a recording by the agent, whose {@code RecordFolder} says how the two talk.
 * The process may be another user's, so it gets only folders that it cannot replace by links.
 */
public final class RecordedJvm implements Closeable {
  /** What the agent has done so far. */
  public record Status(int wovenClasses, int runtimes, List<String> warnings) {}

  private final AttachTarget target;
  private final Path folder;
  private final FileChannel locks;
  private final FileLock goOn;

  private RecordedJvm(AttachTarget target, Map<String, String> request) throws IOException {
    this.target = target;
    folder = target.createTempFolder(true);
    for (Path part : subfolders()) {
      target.share(Files.move(target.createTempFolder(false), part));
    }
    List<String> lines = request.entrySet().stream().map(Object::toString).toList();
    Path file = Files.write(folder.resolve(REQUEST), lines);
    locks = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
    target.share(file);
    locks.lock(COMMAND_LOCK, 1, false);
    goOn = locks.lock(GO_ON_LOCK, 1, false);
  }

  /**
   * Starts recording a running JVM.
   *
   * @throws BadInputException if it is not a JVM, or refuses
   */
  public static RecordedJvm attach(long pid, Map<String, String> request) throws IOException {
    AttachModule.require("record");
    AttachTarget target = AttachTarget.check(pid);
    RecordedJvm jvm = new RecordedJvm(target, request);
    try {
      target.loadAgent(AgentJar::ofRecord, target.nameOf(jvm.folder));
      if (!jvm.isRecording()) {
        throw target.failure("took the agent, which then could not start");
      }
      return jvm;
    } catch (IOException | RuntimeException e) {
      jvm.close();
      throw e;
    }
  }

  /** Prepares to record the JVM that is given {@link #agentOption}. */
  public static RecordedJvm prepare(Map<String, String> request) throws IOException {
    AttachModule.require("record");
    return new RecordedJvm(AttachTarget.ofThisUser(0), request);
  }

  /** The JVM option that starts the recording. */
  public String agentOption() throws IOException {
    return "-javaagent:" + AgentJar.ofRecord(target) + "=" + folder;
  }

  /** Whether an agent has taken the request, and has not yet finished. */
  public boolean isRecording() throws IOException {
    return LiveAgent.isLocked(locks, AGENT_LOCK);
  }

  /** Empty until the agent has begun. */
  public Optional<Status> status() throws IOException {
    try (InputStream in = Files.newInputStream(folder.resolve(STATUS), NOFOLLOW_LINKS)) {
      List<String> lines = new String(in.readAllBytes(), UTF_8).lines().toList();
      return Optional.of(
          new Status(
              Integer.parseInt(lines.get(0)),
              Integer.parseInt(lines.get(1)),
              lines.subList(2, lines.size())));
    } catch (NoSuchFileException notYet) {
      return Optional.empty();
    }
  }

  /** Asks the agent to complete its files and restore the classes. */
  public void stop() throws IOException {
    goOn.release();
  }

  /** The files that each copy of the runtime has written. */
  public List<List<Path>> files() throws IOException {
    List<List<Path>> all = new ArrayList<>();
    for (Path own : subfolders().subList(0, MOST_RUNTIMES)) {
      List<Path> written =
          contentsOf(own).stream()
              .filter(file -> Files.isRegularFile(file, NOFOLLOW_LINKS))
              .filter(file -> !Inputs.name(file).startsWith("."))
              .toList();
      if (!written.isEmpty()) {
        all.add(written);
      }
    }
    return all;
  }

  private List<Path> subfolders() {
    return Stream.concat(
            IntStream.range(0, MOST_RUNTIMES).mapToObj(number -> folder.resolve("" + number)),
            Stream.of(folder.resolve(Path.of(STATUS).getName(0))))
        .toList();
  }

  private static List<Path> contentsOf(Path folder) {
    File[] files = folder.toFile().listFiles();
    return files == null ? List.of() : Stream.of(files).map(File::toPath).sorted().toList();
  }

  /** Removes the folder. */
  @Override
  public void close() throws IOException {
    try (locks) {
      for (Path part : subfolders()) {
        contentsOf(part).forEach(file -> file.toFile().delete());
      }
    }
    contentsOf(folder).forEach(file -> file.toFile().delete());
    folder.toFile().delete();
  }
}
