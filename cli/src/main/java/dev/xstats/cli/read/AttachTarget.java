package dev.xstats.cli.read;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.sun.tools.attach.VirtualMachine;
import dev.xstats.cli.model.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileOwnerAttributeView;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A process that it is safe to attach to, and the way to hand it a file. */
final class AttachTarget {
  private final Path temp;
  private final Path tempAsItSees;

  /** The process's user; null where the system does not tell, and only one's own JVMs are found. */
  private final @Nullable UserPrincipal owner;

  private AttachTarget(Path temp, Path tempAsItSees, @Nullable UserPrincipal owner) {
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
      return new AttachTarget(linux.temp(), LinuxProcess.TEMP, linux.owner());
    }
    if (VirtualMachine.list().stream().noneMatch(jvm -> jvm.id().equals(Long.toString(pid)))) {
      throw new BadInputException("process " + pid + " is not a JVM that this user can attach to");
    }
    if (process.info().arguments().map(List::of).orElse(List.of()).contains("-Xrs")) {
      throw new BadInputException("process " + pid + " runs with -Xrs; attaching could end it");
    }
    Path temp = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    return new AttachTarget(temp, temp, null);
  }

  String user() {
    return owner == null ? System.getProperty("user.name") : owner.getName();
  }

  /** A new file that only this user can open. */
  Path createTempFile() throws IOException {
    return Files.createTempFile(temp, "xstats-live-", "");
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
