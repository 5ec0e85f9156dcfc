package dev.xstats.cli.read;

import static dev.xstats.config.AgentProtocol.AGENT_LOCK;
import static dev.xstats.config.AgentProtocol.COMMAND_LOCK;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.config.AgentProtocol;
import java.io.EOFException;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The part of {@code xstats live} that runs in the watched JVM. It finds each copy of the runtime,
 * and relays requests to it. It changes no class, and nothing that it throws reaches the program.
 * {@link AgentJar} ships this one class file, so it may use only the JDK and has no nested class.
 *
 * <p>The two processes share one file, which loses its name once both have it open:
 *
 * <pre>
 * 0  state   who writes next; it is written last
 * 4  length  of the text
 * 8  text    "RUNTIME REQUEST ARGUMENT", or the answer; a blank request counts the runtimes
 * </pre>
 *
 * <p>Each also locks a byte of it, as {@link AgentProtocol} says. Both ends are of one release, so
 * this layout may change; what the runtime is asked, in its {@code LiveSession}, may not.
 */
public final class LiveAgent {
  static final int ASKED = 1;
  static final int WORKING = 2;
  static final int ANSWERED = 3;
  static final int FAILED = 4;

  private static final int LENGTH_AT = 4;
  private static final int TEXT_AT = 8;
  private static final long POLL_MILLIS = 20;

  private final FileChannel file;
  private final List<BinaryOperator<String>> runtimes;

  private LiveAgent(FileChannel file, List<BinaryOperator<String>> runtimes) {
    this.file = file;
    this.runtimes = runtimes;
  }

  /** Called by the JVM. If this fails, the command finds the agent's lock free. */
  public static void agentmain(String path, Instrumentation jvm) {
    try {
      List<BinaryOperator<String>> runtimes = findRuntimes(jvm);
      FileChannel file =
          FileChannel.open(Path.of(path), StandardOpenOption.READ, StandardOpenOption.WRITE);
      try {
        file.lock(AGENT_LOCK, 1, false);
        daemon(new LiveAgent(file, runtimes)::serve).start();
      } catch (Throwable failure) {
        file.close();
      }
    } catch (Throwable failure) {
      // The JVM would print it on the program's stderr.
    }
  }

  /**
   * Finds each copy of the runtime by a class that its use has loaded, and talks to its {@code
   * link.Table}. Only the end of the name is compared, as the runtime may be relocated.
   */
  private static List<BinaryOperator<String>> findRuntimes(Instrumentation jvm) {
    Pattern sign = Pattern.compile(AgentProtocol.RUNTIME_SIGN);
    Set<Class<?>> tables = new HashSet<>();
    List<BinaryOperator<String>> runtimes = new ArrayList<>();
    for (Class<?> type : jvm.getAllLoadedClasses()) {
      Matcher end = sign.matcher(type.getName());
      if (end.find()) {
        try {
          Class<?> table =
              Class.forName(end.replaceFirst(".link.Table"), false, type.getClassLoader());
          if (tables.add(table)) {
            runtimes.add(openSession(table, jvm));
          }
        } catch (ReflectiveOperationException | LinkageError anotherLibrary) {
          // It only shares the name.
        }
      }
    }
    return runtimes;
  }

  @SuppressWarnings("unchecked")
  private static BinaryOperator<String> openSession(Class<?> table, Instrumentation jvm)
      throws ReflectiveOperationException {
    var entry = table.getMethod("xstatsLiveSession");
    if (!entry.canAccess(null)) {
      // The runtime is shaded into a module that does not export it.
      Map<String, Set<Module>> exports =
          Map.of(table.getPackageName(), Set.of(LiveAgent.class.getModule()));
      jvm.redefineModule(table.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
    }
    return (BinaryOperator<String>) entry.invoke(null);
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(null, task, "xstats-live", 0, false);
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((dying, failure) -> {});
    return thread;
  }

  /**
   * Serves requests until the command leaves. Another thread answers them, so that a callback that
   * blocks cannot keep this one from closing.
   */
  private void serve() {
    ExecutorService worker = Executors.newSingleThreadExecutor(LiveAgent::daemon);
    try (file) {
      try {
        while (isLocked(file, COMMAND_LOCK)) {
          if (state(file) == ASKED) {
            String request = text(file);
            post(file, WORKING, "");
            worker.execute(() -> answer(request));
          }
          Thread.sleep(POLL_MILLIS);
        }
      } finally {
        worker.shutdown();
        for (BinaryOperator<String> runtime : runtimes) {
          String unused = runtime.apply("close", "");
        }
      }
    } catch (IOException | InterruptedException e) {
      // The command sees the lock go, and says so.
    }
  }

  private void answer(String request) {
    try {
      try {
        post(file, ANSWERED, relay(request));
      } catch (IllegalArgumentException refusal) {
        post(file, FAILED, String.valueOf(refusal.getMessage()));
      } catch (Throwable failure) {
        post(file, FAILED, failure.toString());
      }
    } catch (IOException commandHasLeft) {
      // Nobody is waiting for the answer.
    }
  }

  private String relay(String request) {
    if (request.isEmpty()) {
      return Integer.toString(runtimes.size());
    }
    String[] words = request.split(" ", 3);
    return runtimes.get(Integer.parseInt(words[0])).apply(words[1], words[2]);
  }

  /** Whether the other process holds its lock. */
  static boolean isLocked(FileChannel file, long position) throws IOException {
    try (FileLock free = file.tryLock(position, 1, false)) {
      return free == null;
    }
  }

  static int state(FileChannel file) throws IOException {
    return read(file, 0, Integer.BYTES).getInt();
  }

  static String text(FileChannel file) throws IOException {
    int length = read(file, LENGTH_AT, Integer.BYTES).getInt();
    return new String(read(file, TEXT_AT, length).array(), UTF_8);
  }

  static void post(FileChannel file, int state, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    write(file, TEXT_AT, ByteBuffer.wrap(bytes));
    write(file, LENGTH_AT, ByteBuffer.allocate(Integer.BYTES).putInt(0, bytes.length));
    write(file, 0, ByteBuffer.allocate(Integer.BYTES).putInt(0, state));
  }

  private static ByteBuffer read(FileChannel file, int at, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (file.read(bytes, at + (long) bytes.position()) < 0) {
        throw new EOFException();
      }
    }
    return bytes.flip();
  }

  private static void write(FileChannel file, int at, ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      file.write(bytes, at + (long) bytes.position());
    }
  }
}
