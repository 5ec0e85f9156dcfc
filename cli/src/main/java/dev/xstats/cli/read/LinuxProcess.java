package dev.xstats.cli.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.xstats.cli.model.BadInputException;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** What {@code /proc} says about a process. */
final class LinuxProcess {
  /** HotSpot attaches through this folder, whatever {@code java.io.tmpdir} is. */
  static final Path TEMP = Path.of("/tmp");

  private static final int SIGQUIT_BIT = 2;

  private final long pid;
  private final Path folder;
  private final Map<String, String> status = new HashMap<>();

  LinuxProcess(long pid) throws IOException {
    this.pid = pid;
    this.folder = Path.of("/proc", Long.toString(pid));
    for (String line : Files.readAllLines(folder.resolve("status"), ISO_8859_1)) {
      String[] parts = line.split(":", 2);
      status.put(parts[0], parts[parts.length - 1].strip());
    }
  }

  static boolean isAvailable() {
    return Files.exists(Path.of("/proc/self/status"));
  }

  void checkAttachable() throws IOException {
    if (!field("Tgid").equals(Long.toString(pid))) {
      throw new BadInputException(pid + " is a thread; its process is " + field("Tgid"));
    }
    if (!hasJvmLoaded()) {
      throw refusal("(" + field("Name") + ") is not a JVM");
    }
    if (field("State").regionMatches(true, 0, "T", 0, 1)) {
      throw refusal("is stopped");
    }
    if (isListening()) {
      return;
    }
    if (JvmOptions.of(folder).disableAttach()) {
      throw refusal("refuses: it runs with -XX:+DisableAttachMechanism");
    }
    if (!catchesQuit() || !hasSignalThread()) {
      throw refusal(
          "does not take the signal that begins an attach, so none was sent: "
              + "it is still starting, runs with -Xrs or is not HotSpot");
    }
  }

  private BadInputException refusal(String reason) {
    return new BadInputException("process " + pid + " " + reason);
  }

  private String field(String name) {
    return status.getOrDefault(name, "");
  }

  private boolean hasJvmLoaded() throws IOException {
    try (Stream<String> mappings = Files.lines(folder.resolve("maps"), ISO_8859_1)) {
      return mappings.anyMatch(mapping -> mapping.contains("/libjvm.so"));
    } catch (AccessDeniedException e) {
      throw refusal("is not open to this user; run xstats as " + owner().getName());
    }
  }

  /**
   * Whether the JVM's attach socket exists, in which case attaching sends no signal. Releases
   * differ on where they look if the ids are the same.
   */
  private boolean isListening() {
    String innermostPid = status.getOrDefault("NSpid", field("Tgid")).replaceFirst(".*\\s", "");
    String socket = ".java_pid" + innermostPid;
    return Files.exists(temp().resolve(socket))
        && (!innermostPid.equals(field("Tgid")) || Files.exists(TEMP.resolve(socket)));
  }

  private boolean catchesQuit() {
    return new BigInteger("0" + field("SigCgt"), 16).testBit(SIGQUIT_BIT);
  }

  /**
   * Whether the JVM's signal thread runs. Without it, whoever catches the signal is not the JVM,
   * and may take it as an order to quit.
   */
  private boolean hasSignalThread() throws IOException {
    try (DirectoryStream<Path> threads = Files.newDirectoryStream(folder.resolve("task"))) {
      for (Path thread : threads) {
        try {
          if (Files.readString(thread.resolve("comm"), ISO_8859_1).startsWith("Signal Dispatch")) {
            return true;
          }
        } catch (IOException threadHasEnded) {
          // Then it is not that one.
        }
      }
    }
    return false;
  }

  /** The process's own {@link #TEMP}. */
  Path temp() {
    Path own = folder.resolve("root/tmp");
    return Files.isWritable(own) ? own : TEMP;
  }

  UserPrincipal owner() throws IOException {
    return Files.getOwner(folder);
  }
}
