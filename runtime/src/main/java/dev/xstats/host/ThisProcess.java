package dev.xstats.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.model.Origin;
import dev.xstats.text.Secrets;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * What reports say about the process that wrote them. Nothing here uses the network, and what a
 * security manager withholds gets a placeholder.
 */
public final class ThisProcess {
  /** The package of the class that runs {@code java Main.java}. */
  private static final String SOURCE_LAUNCHER = "com.sun.tools.javac.launcher.";

  /** The release. A manifest would not do: users shade the runtime into jars of their own. */
  public static final String LIBRARY_VERSION = "0.1.0";

  private ThisProcess() {}

  /** This process, as one of a job's ranks. The secrets in its command are masked. */
  public static Origin origin(int rank, int size) {
    String command = property("sun.java.command", "java");
    return new Origin(
        hostName(),
        pid(),
        program(command, property("java.class.path", "")),
        Secrets.maskArguments(arguments(command, systemArguments())),
        variable("PMIX_NAMESPACE", "SLURM_JOB_ID"),
        rank,
        size,
        LIBRARY_VERSION,
        property("java.vm.name", "Java") + " " + Runtime.version(),
        property("user.dir", ""),
        Runtime.getRuntime().availableProcessors(),
        Runtime.getRuntime().maxMemory());
  }

  /**
   * Splits the JVM's text of its command, which has lost the bounds of arguments that hold spaces.
   * The system's list has them, at its end. Failing that, an argument runs up to the next option.
   */
  static List<String> arguments(String command, List<String> ofSystem) {
    int first = ofSystem.size();
    for (int length = -1; first > 0 && length < command.length(); ) {
      length += 1 + ofSystem.get(--first).length();
    }
    List<String> last = ofSystem.subList(first, ofSystem.size());
    // In source mode the command begins with a class that the system's list lacks.
    String launcher = command.split(" ", 2)[0];
    if (String.join(" ", last).equals(command)) {
      return last;
    } else if (launcher.contains(SOURCE_LAUNCHER) && command.length() > launcher.length()) {
      List<String> all = new ArrayList<>(List.of(launcher));
      all.addAll(arguments(command.substring(launcher.length() + 1), ofSystem));
      return all;
    }
    List<String> guessed = new ArrayList<>();
    int start = 0;
    for (int end; (end = command.indexOf(" -", start)) >= 0; start = end + 1) {
      guessed.add(command.substring(start, end));
    }
    guessed.add(command.substring(start));
    return guessed;
  }

  /** The launcher's name and every argument that it was given; empty where that is unknown. */
  private static List<String> systemArguments() {
    try (InputStream in = new FileInputStream("/proc/self/cmdline")) {
      // Each ends with a zero byte.
      List<String> parts = List.of(new String(in.readAllBytes(), UTF_8).split("\0", -1));
      return parts.subList(0, parts.size() - 1);
    } catch (IOException | SecurityException notLinuxOrWithheld) {
      return List.of();
    }
  }

  /** The process id, or 0 if a security manager withholds it. */
  public static long pid() {
    try {
      return ProcessHandle.current().pid();
    } catch (SecurityException withheld) {
      return 0;
    }
  }

  /** The machine's name. {@code InetAddress} would ask DNS, which can take seconds. */
  private static String hostName() {
    // A stream, unlike a channel, is not closed by an interrupt of this thread.
    try (InputStream in = new FileInputStream("/proc/sys/kernel/hostname")) {
      return new String(in.readNBytes(256), UTF_8).strip();
    } catch (IOException | SecurityException notLinuxOrWithheld) {
      String name = variable("HOSTNAME", "COMPUTERNAME");
      return name != null ? name : "localhost";
    }
  }

  /** A text that no other process has: this one's id, start and machine. Empty if unknown. */
  public static String signature() {
    return signatureOf(pid());
  }

  /** Whether a process that this one can see is running, and has this {@link #signature}. */
  public static boolean isLive(String signature) {
    try {
      return signature.equals(signatureOf(Long.parseLong(signature.split(" ", 2)[0])));
    } catch (NumberFormatException notASignature) {
      return false;
    }
  }

  private static String signatureOf(long pid) {
    try {
      return ProcessHandle.of(pid)
          .flatMap(process -> process.info().startInstant())
          .map(start -> pid + " " + start.toEpochMilli() + " " + hostName())
          .orElse("");
    } catch (SecurityException withheld) {
      return "";
    }
  }

  private static String property(String name, String placeholder) {
    try {
      return System.getProperty(name, placeholder);
    } catch (SecurityException withheld) {
      return placeholder;
    }
  }

  /** The value of the first of two environment variables that is set, or null. */
  private static @Nullable String variable(String first, String second) {
    try {
      String value = System.getenv(first);
      return value != null ? value : System.getenv(second);
    } catch (SecurityException withheld) {
      return null;
    }
  }

  /** The main class, which stays the same when a jar is moved or gets a new version in its name. */
  static String program(String command, String classPath) {
    if ((command + " ").startsWith(classPath + " ") && isFile(classPath)) {
      return mainClassOf(new File(classPath));
    }
    String[] words = command.split(" ", 3);
    String withoutModule = words[0].substring(words[0].indexOf('/') + 1);
    return withoutModule.startsWith(SOURCE_LAUNCHER) && words.length > 1
        ? new File(words[1]).getName()
        : withoutModule;
  }

  private static boolean isFile(String name) {
    try {
      return new File(name).isFile();
    } catch (SecurityException withheld) {
      return false;
    }
  }

  private static String mainClassOf(File file) {
    try (JarFile jar = new JarFile(file, false)) {
      Manifest manifest = jar.getManifest();
      String name =
          manifest == null
              ? null
              : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
      return name == null ? file.getName() : name.strip();
    } catch (IOException replacedSinceTheStart) {
      return file.getName();
    }
  }
}
