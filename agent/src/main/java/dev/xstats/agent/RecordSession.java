package dev.xstats.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.config.AgentProtocol;
import dev.xstats.host.Daemons;
import java.io.File;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of one {@code xstats record} that runs in the recorded JVM; see {@link RecordFolder}.
 */
final class RecordSession {
  private static final long POLL_MILLIS = 20;
  private static final int MOST_WARNINGS = 1000;
  private static final List<RecordSession> OPEN = new CopyOnWriteArrayList<>();

  private final Path folder;
  private final FileChannel locks;
  private final LoadedClasses classes;
  private final Map<String, String> settings = new HashMap<>();
  private final boolean traces;
  private final @Nullable RegionTransformer weaving;
  private final Set<RuntimeCopy> runtimes = ConcurrentHashMap.newKeySet();
  private final AtomicInteger usedFolders = new AtomicInteger();
  private final Queue<RuntimeRecording> recordings = new ConcurrentLinkedQueue<>();
  private final Set<String> warnings = new CopyOnWriteArraySet<>();
  private volatile boolean hasEnded;
  private volatile boolean hasLookedForMismatches;
  private List<String> lastStatus = List.of();

  private RecordSession(Path folder, FileChannel locks, LoadedClasses classes) throws IOException {
    this.folder = folder;
    this.locks = locks;
    this.classes = classes;
    // Through the same channel, since closing another would lift this process's lock.
    new String(Channels.newInputStream(locks).readAllBytes(), UTF_8)
        .lines()
        .map(line -> line.split("=", 2))
        .forEach(parts -> settings.put(parts[0], parts[1]));
    traces = settings.remove(RecordFolder.TRACE) != null;
    String methods = settings.remove(RecordFolder.METHODS);
    String arguments = settings.remove(RecordFolder.ARGUMENTS);
    weaving =
        methods == null && arguments == null
            ? null
            : new RegionTransformer(methods, arguments, classes, this::warn);
  }

  /** Takes the request; empty if the command has left, or another JVM is being recorded for it. */
  static Optional<RecordSession> open(Path folder, LoadedClasses classes) throws IOException {
    Path request = folder.resolve(RecordFolder.REQUEST);
    if (!Files.exists(request)) {
      return Optional.empty();
    }
    FileChannel locks =
        FileChannel.open(request, StandardOpenOption.READ, StandardOpenOption.WRITE);
    RecordSession session = null;
    try {
      if (isLocked(locks, AgentProtocol.GO_ON_LOCK)
          && locks.tryLock(AgentProtocol.AGENT_LOCK, 1, false) != null) {
        session = new RecordSession(folder, locks, classes);
      }
    } finally {
      if (session == null) {
        locks.close();
      }
    }
    return Optional.ofNullable(session);
  }

  private static boolean isLocked(FileChannel file, long position) throws IOException {
    try (FileLock free = file.tryLock(position, 1, false)) {
      return free == null;
    }
  }

  /** Begins before the program does. */
  void beginAndWatch() {
    begin();
    Daemons.create("xstats-record", this::watch).start();
  }

  /** Begins on another thread, since the JVM serves no other tool until an attach returns. */
  void beginLater() {
    Daemons.create("xstats-record", this::beginInRunningJvm).start();
  }

  private void beginInRunningJvm() {
    begin();
    warnOfMismatches();
    watch();
  }

  /**
   * At once if the program is running already, and else when it has had its chance to load them.
   */
  private void warnOfMismatches() {
    if (weaving != null && !hasLookedForMismatches) {
      hasLookedForMismatches = true;
      weaving.mismatches().forEach(this::warn);
    }
  }

  private void begin() {
    try {
      OPEN.add(this);
      Agent.announce();
      classes.runtimesInUse().forEach(this::include);
      if (weaving != null) {
        // Left to the first call, starting a runtime would hold up one of the program's threads.
        for (ClassLoader loader :
            weaving.matching().stream().map(Class::getClassLoader).distinct().toList()) {
          include(weaving.linkOf(loader).runtime());
        }
        weaving.start();
      }
    } catch (Throwable failure) {
      warn("the agent failed with " + failure);
    }
  }

  /** Records a runtime that has just started. */
  static void includeInAll(RuntimeCopy runtime) {
    OPEN.forEach(session -> session.include(runtime));
  }

  /** It takes no lock, since a thread of the program may be here inside a class's initialiser. */
  private void include(RuntimeCopy runtime) {
    if (hasEnded || !runtimes.add(runtime)) {
      return;
    }
    if (!runtime.isNewEnough()) {
      warn(runtime.whatIsMissing());
      return;
    }
    int number = usedFolders.getAndIncrement();
    if (number >= RecordFolder.MOST_RUNTIMES) {
      warn("only " + RecordFolder.MOST_RUNTIMES + " copies of the runtime are recorded");
      return;
    }
    classes.export(runtime.api().getModule(), runtime.packageName(), Agent.class.getModule());
    Path own = folder.resolve(Integer.toString(number));
    recordings.add(new RuntimeRecording(runtime, own, settings, traces, this::warn));
    if (hasEnded) {
      closeRecordings();
    }
  }

  private void warn(String message) {
    if (warnings.size() < MOST_WARNINGS) {
      warnings.add(message.replaceAll("\\R", " "));
    }
  }

  private void watch() {
    try (locks) {
      Thread hook = classes.atExit(this::endWithTheJvm);
      try {
        while (isLocked(locks, AgentProtocol.GO_ON_LOCK)) {
          update();
          Thread.sleep(POLL_MILLIS);
        }
      } finally {
        end();
        removeOrAwaitExit(hook);
      }
      if (!isLocked(locks, AgentProtocol.COMMAND_LOCK)) {
        deleteFolder();
      }
    } catch (IOException | InterruptedException | IllegalStateException exitingOrDisturbed) {
      // The command sees the lock go.
    }
  }

  /** In a JVM that is exiting, the lock must last until the runtimes' hooks have written. */
  private static void removeOrAwaitExit(Thread hook) throws InterruptedException {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      Thread.sleep(Long.MAX_VALUE);
    }
  }

  private synchronized void update() {
    if (!hasEnded) {
      recordings.forEach(RuntimeRecording::enforceCaps);
      writeStatus();
    }
  }

  private synchronized void end() {
    if (!hasEnded) {
      endRecordings();
      if (weaving != null) {
        weaving.stop();
      }
      writeStatus();
    }
  }

  /** Each runtime's own hook completes its files, within limits that this one would lack. */
  private synchronized void endWithTheJvm() {
    if (!hasEnded) {
      hasEnded = true;
      warnOfWhatWasMissed();
      writeStatus();
    }
  }

  private void endRecordings() {
    hasEnded = true;
    OPEN.remove(this);
    closeRecordings();
    warnOfWhatWasMissed();
  }

  private void closeRecordings() {
    for (RuntimeRecording each = recordings.poll(); each != null; each = recordings.poll()) {
      each.close();
    }
  }

  private void warnOfWhatWasMissed() {
    warnOfMismatches();
    classes.runtimesInUse().stream()
        .filter(runtime -> !runtime.isNewEnough())
        .forEach(old -> warn(old.whatIsMissing()));
  }

  private void writeStatus() {
    List<String> status = new ArrayList<>();
    status.add(Integer.toString(weaving == null ? 0 : weaving.wovenCount()));
    status.add(Integer.toString(usedFolders.get()));
    status.addAll(warnings);
    try {
      if (!status.equals(lastStatus)) {
        Path file = folder.resolve(RecordFolder.STATUS);
        Path draft = Files.write(file.resolveSibling("draft"), status);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        lastStatus = status;
      }
    } catch (IOException fullOrGone) {
      // The next poll tries again.
    }
  }

  /** If the command was another user's, the request and the empty folders stay. */
  private void deleteFolder() {
    for (int number = 0; number < RecordFolder.MOST_RUNTIMES; number++) {
      deleteFilesIn(folder.resolve(Integer.toString(number)));
    }
    deleteFilesIn(folder.resolve(RecordFolder.STATUS).resolveSibling(""));
    deleteFilesIn(folder);
    folder.toFile().delete();
  }

  private static void deleteFilesIn(Path folder) {
    Stream.ofNullable(folder.toFile().listFiles()).flatMap(Stream::of).forEach(File::delete);
  }
}
