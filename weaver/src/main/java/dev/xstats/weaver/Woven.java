package dev.xstats.weaver;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/** The outcome of weaving one class. */
public final class Woven {
  static final Woven UNCHANGED = new Woven(null, List.of(), List.of());

  private final byte @Nullable [] classFile;
  private final List<Companion> companions;
  private final List<Finding> findings;

  /** A new class, whose name is that of the woven one with a suffix. */
  @SuppressWarnings("ArrayRecordComponent") // Only carried to a file.
  public record Companion(String suffix, byte[] classFile) {
    static Companion of(ClassNode type, String woven) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      type.accept(writer);
      writer.newClass(woven); // So that a build tool removes it with that class.
      return new Companion(type.name.substring(woven.length()), writer.toByteArray());
    }

    /** The name of its file, given that of the woven class. */
    public String fileBeside(String classFileName) {
      return classFileName.substring(0, classFileName.lastIndexOf('.')) + suffix + ".class";
    }
  }

  Woven(byte @Nullable [] classFile, List<Companion> companions, List<Finding> findings) {
    this.classFile = classFile;
    this.companions = List.copyOf(companions);
    this.findings = List.copyOf(findings);
  }

  static Woven refused(Finding reason) {
    return new Woven(null, List.of(), List.of(reason));
  }

  /** The new class file; empty if the class needs no change, or is refused. */
  public Optional<byte[]> classFile() {
    return Optional.ofNullable(classFile);
  }

  /** The new classes that the woven one calls. Write them first. */
  public List<Companion> companions() {
    return companions;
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
