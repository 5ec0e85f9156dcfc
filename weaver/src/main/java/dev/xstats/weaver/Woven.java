package dev.xstats.weaver;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The outcome of weaving one class. */
public final class Woven {
  static final Woven UNCHANGED = new Woven(null, null, List.of());

  private final byte @Nullable [] classFile;
  private final @Nullable Companion companion;
  private final List<Finding> findings;

  /** A new class, whose name is that of the woven one with a suffix. */
  @SuppressWarnings("ArrayRecordComponent") // Only carried to a file.
  public record Companion(String suffix, byte[] classFile) {
    /** The name of its file, given that of the woven class. */
    public String fileBeside(String classFileName) {
      return classFileName.substring(0, classFileName.lastIndexOf('.')) + suffix + ".class";
    }
  }

  Woven(byte @Nullable [] classFile, @Nullable Companion companion, List<Finding> findings) {
    this.classFile = classFile;
    this.companion = companion;
    this.findings = List.copyOf(findings);
  }

  static Woven refused(Finding reason) {
    return new Woven(null, null, List.of(reason));
  }

  /** The new class file; empty if the class needs no change, or is refused. */
  public Optional<byte[]> classFile() {
    return Optional.ofNullable(classFile);
  }

  /**
   * The new class that holds the woven one's regions, if any. Write it first: the other needs it.
   */
  public Optional<Companion> companion() {
    return Optional.ofNullable(companion);
  }

  /** What the user should be told. */
  public List<Finding> findings() {
    return findings;
  }

  /** Whether the class needs weaving and cannot have it. */
  public boolean isRefused() {
    return findings.stream().anyMatch(finding -> finding.kind() == Finding.Kind.REFUSED);
  }
}
