package dev.xstats.weaver;

import java.util.Optional;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * Turns a class file into one whose probes know their line, whose compiled-out probes are gone and
 * whose annotated members record their rows and regions. It loads no class, and weaving a woven
 * class again changes nothing.
 */
public final class Weaver {
  private static final int FIRST_JAVA_VERSION = 44;

  private final WeavingContext context;

  /**
   * Makes a weaver, which remembers what {@code lookup} tells it.
   *
   * @param isOptional whether woven classes must also run, silently, with no runtime
   */
  public Weaver(
      ClassLookup lookup, CompiledOut compiledOut, Selection profiled, boolean isOptional) {
    this(new WeavingContext(lookup, compiledOut, profiled, isOptional, null));
  }

  private Weaver(WeavingContext context) {
    this.context = context;
  }

  /**
   * Makes a weaver for a running JVM. It adds only regions, so a class gains and loses no member. A
   * JVM keeps the first class of a name, so a companion is named for its regions and for the
   * runtime that it will call.
   */
  public static Weaver forLoadedClasses(Selection profiled, LoadedClassOptions options) {
    ClassLookup none = new ClassFileLookup(name -> Optional.empty());
    CompiledOut nothing = new CompiledOut("", "", scope -> "", false);
    return new Weaver(new WeavingContext(none, nothing, profiled, false, options));
  }

  /** Weaves one class. */
  public Woven weave(byte[] classFile) {
    try {
      ClassReader reader = ClassFiles.openAnyVersion(classFile);
      if (!context.mayBeIn(reader)) {
        return Woven.UNCHANGED;
      }
      if (!ClassFiles.hasKnownVersion(classFile)) {
        int version = ClassFiles.version(classFile);
        return refuse(
            "its class file has version "
                + version
                + " (Java "
                + (version - FIRST_JAVA_VERSION)
                + "), which is newer than this XStats knows; upgrade XStats, compile with a lower"
                + " --release, or switch weaving off with -Axstats.weave=false");
      }
      return new SizeFallback(classFile, context).weave();
    } catch (CannotWeaveException e) {
      return Woven.refused(e.finding());
    } catch (ClassTooLargeException e) {
      return refuse("it would have more than 65,535 constants; split the class");
    } catch (RuntimeException | AssertionError e) {
      // ASM checks nothing, so bad input makes it fail in any of these ways.
      return refuse("its class file is damaged (" + e + ")");
    }
  }

  /** Makes a {@code module-info} require the runtime; empty if it does already. */
  public Optional<byte[]> requireRuntime(byte[] moduleInfo) {
    ClassReader reader = new ClassReader(moduleInfo);
    ClassNode type = new ClassNode();
    reader.accept(type, 0);
    if (type.module.requires.stream()
        .anyMatch(needed -> needed.module.equals(WovenNames.RUNTIME_MODULE))) {
      return Optional.empty();
    }
    type.module.visitRequire(
        WovenNames.RUNTIME_MODULE, context.isOptional() ? Opcodes.ACC_STATIC_PHASE : 0, null);
    ClassWriter writer = new ClassWriter(reader, 0);
    type.accept(writer);
    return Optional.of(writer.toByteArray());
  }

  private static Woven refuse(String reason) {
    return Woven.refused(new Finding(Finding.Kind.REFUSED, "", 0, reason));
  }
}
