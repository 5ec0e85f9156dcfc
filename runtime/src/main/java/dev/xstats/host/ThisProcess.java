package dev.xstats.host;

import dev.xstats.model.Origin;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** What reports say about the process that wrote them. Nothing here uses the network. */
public final class ThisProcess {
  /** The package of the class that runs {@code java Main.java}. */
  private static final String SOURCE_LAUNCHER = "com.sun.tools.javac.launcher.";

  /** A manifest would not do: users shade the runtime into jars of their own. */
  private static final String LIBRARY_VERSION = "0.1.0";

  private ThisProcess() {}

  /** This process, as one of a job's ranks. */
  public static Origin origin(int rank, int size) {
    return new Origin(
        hostName(),
        ProcessHandle.current().pid(),
        program(command(), System.getProperty("java.class.path", "")),
        command(),
        jobId(),
        rank,
        size,
        LIBRARY_VERSION,
        System.getProperty("java.vm.name") + " " + Runtime.version(),
        System.getProperty("user.dir", ""),
        Runtime.getRuntime().availableProcessors(),
        Runtime.getRuntime().maxMemory());
  }

  /** The machine's name. {@code InetAddress} would ask DNS, which can take seconds. */
  private static String hostName() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    } catch (IOException notLinux) {
      Map<String, String> environment = System.getenv();
      return environment.getOrDefault(
          "HOSTNAME", environment.getOrDefault("COMPUTERNAME", "localhost"));
    }
  }

  /** The live process with this id, if {@code host} is this machine. */
  public static Optional<ProcessHandle> neighbour(String host, long pid) {
    return host.equals(hostName()) ? ProcessHandle.of(pid) : Optional.empty();
  }

  private static String command() {
    return System.getProperty("sun.java.command", "java");
  }

  /** The main class, which stays the same when a jar is moved or gets a new version in its name. */
  static String program(String command, String classPath) {
    if ((command + " ").startsWith(classPath + " ") && new File(classPath).isFile()) {
      return mainClassOf(new File(classPath));
    }
    String[] words = command.split(" ", 3);
    String withoutModule = words[0].substring(words[0].indexOf('/') + 1);
    return withoutModule.startsWith(SOURCE_LAUNCHER) && words.length > 1
        ? new File(words[1]).getName()
        : withoutModule;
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

  private static @Nullable String jobId() {
    String namespace = System.getenv("PMIX_NAMESPACE");
    return namespace != null ? namespace : System.getenv("SLURM_JOB_ID");
  }
}
