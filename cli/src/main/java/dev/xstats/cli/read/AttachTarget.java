package dev.xstats.cli.read;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.xstats.cli.model.BadInputException;
import dev.xstats.text.Escapes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileOwnerAttributeView;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A process that it is safe to attach to, and the way to hand it a file. */
final class AttachTarget {
  private static final int OLDEST_JAVA = 17;

  /** Writes an agent's jar for a process, and returns its path as that process sees it. */
  @FunctionalInterface
  interface Jar {
    String writeFor(AttachTarget target) throws IOException;
  }

  private final long pid;
  private final Path temp;
  private final Path tempAsItSees;

  /** The process's user; null where the system does not tell, and only one's own JVMs are found. */
  private final @Nullable UserPrincipal owner;

  private AttachTarget(long pid, Path temp, Path tempAsItSees, @Nullable UserPrincipal owner) {
    this.pid = pid;
    this.temp = temp;
    this.tempAsItSees = tempAsItSees;
    this.owner = owner;
  }

  /**
   * Looks at a process without touching it. Attaching sends SIGQUIT, which ends most programs.
   *
   * @throws BadInputException unless it is a JVM that will come to no harm
   */
  static AttachTarget check(long pid) throws IOException {
    ProcessHandle process =
        ProcessHandle.of(pid)
            .orElseThrow(() -> new BadInputException("there is no process " + pid));
    if (process.equals(ProcessHandle.current())) {
      throw new BadInputException("process " + pid + " is this command itself");
    }
    if (LinuxProcess.isAvailable()) {
      LinuxProcess linux = new LinuxProcess(pid);
      linux.checkAttachable();
      return new AttachTarget(pid, linux.temp(), LinuxProcess.TEMP, linux.owner());
    }
    if (VirtualMachine.list().stream().noneMatch(jvm -> jvm.id().equals(Long.toString(pid)))) {
      throw new BadInputException("process " + pid + " is not a JVM that this user can attach to");
    }
    if (process.info().arguments().map(List::of).orElse(List.of()).contains("-Xrs")) {
      throw new BadInputException("process " + pid + " runs with -Xrs; attaching could end it");
    }
    return ofThisUser(pid);
  }

  /** A process of this user on this file system, such as a child. */
  static AttachTarget ofThisUser(long pid) {
    Path temp = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    return new AttachTarget(pid, temp, temp, null);
  }

  /** Attaches, has the JVM run an agent's {@code agentmain}, and detaches. */
  void loadAgent(Jar jar, String argument) throws IOException {
    try {
      VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
      try {
        // An older JVM could not load the agent, and would say so on the program's stderr.
        String java = jvm.getSystemProperties().getProperty("java.specification.version", "");
        if (!java.matches("\\d{2,9}") || Integer.parseInt(java) < OLDEST_JAVA) {
          throw failure("runs Java " + java + ", and XStats needs " + OLDEST_JAVA);
        }
        jvm.loadAgent(jar.writeFor(this), argument);
      } finally {
        jvm.detach();
      }
    } catch (AttachNotSupportedException e) {
      throw failure("refuses to be attached to: " + e.getMessage());
    } catch (AgentLoadException | AgentInitializationException e) {
      throw failure("refuses the agent: " + e.getMessage());
    }
  }

  BadInputException failure(String what) {
    return new BadInputException("process " + pid + " " + Escapes.oneLine(what.strip()));
  }

  String user() {
    return owner == null ? System.getProperty("user.name") : owner.getName();
  }

  /** A new file that only this user can open. */
  Path createTempFile() throws IOException {
    return Files.createTempFile(temp, "xstats-live-", "");
  }

  /** A new folder that only this user can open, or that others may also pass through. */
  Path createTempFolder(boolean isPassable) throws IOException {
    Path folder = Files.createTempDirectory(temp, "xstats-record-");
    folder.toFile().setExecutable(true, !isPassable);
    return folder;
  }

  /**
   * Gives a file from {@link #createTempFile} to the process's user, which matters when root
   * attaches.
   */
  void share(Path file) throws IOException {
    FileOwnerAttributeView view =
        Files.getFileAttributeView(file, FileOwnerAttributeView.class, NOFOLLOW_LINKS);
    if (owner != null && !owner.equals(view.getOwner())) {
      view.setOwner(owner);
    }
  }

  /**
   * The path by which the process, which may be in a container, finds a file from {@link
   * #createTempFile}.
   */
  String nameOf(Path file) {
    return tempAsItSees.resolve(temp.relativize(file)).toString();
  }
}
