package dev.xstats.weaver;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The outcome of weaving one class. */
public final class Woven {
  static final Woven UNCHANGED = new Woven(null, List.of());

  private final byte @Nullable [] classFile;
  private final List<Finding> findings;

  Woven(byte @Nullable [] classFile, List<Finding> findings) {
    this.classFile = classFile;
    this.findings = List.copyOf(findings);
  }

  static Woven refused(Finding reason) {
    return new Woven(null, List.of(reason));
  }

  /** The new class file; empty if the class needs no change, or is refused. */
  public Optional<byte[]> classFile() {
    return Optional.ofNullable(classFile);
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
