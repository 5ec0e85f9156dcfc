package dev.xstats.weaver;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * What the weaver knows beyond one class file: the masks, the methods to profile, and the tables.
 */
final class WeavingContext {
  private static final String POSITION = "Ljava/lang/String;I";

  private final ClassLookup lookup;
  private final CompiledOut compiledOut;
  private final Selection profiled;
  private final boolean isOptional;
  private final @Nullable LoadedClassOptions loaded;
  private final Map<String, EntryClass> entryClasses = new HashMap<>();

  WeavingContext(
      ClassLookup lookup,
      CompiledOut compiledOut,
      Selection profiled,
      boolean isOptional,
      @Nullable LoadedClassOptions loaded) {
    this.loaded = loaded;
    this.isOptional = isOptional;
    this.profiled = profiled;
    this.lookup = lookup;
    this.compiledOut = compiledOut;
  }

  /** A probe of a table, as the entry point that woven code calls in its place. */
  record Probe(EntryClass entryClass, EntryPoint entryPoint) {}

  CompiledOut compiledOut() {
    return compiledOut;
  }

  /** What is to be profiled in a class beyond its annotations. */
  Selection selectionFor(String type) {
    boolean isSelected = profiled.mayInclude(type) && !isGenerated(type);
    return isSelected ? profiled : Selection.NONE;
  }

  /** Whether woven classes must also run with no runtime. */
  boolean isOptional() {
    return isOptional;
  }

  /** Set for a class in a running JVM, which gets only regions. */
  Optional<LoadedClassOptions> loaded() {
    return Optional.ofNullable(loaded);
  }

  /** Whether the processor or the weaver wrote a class. */
  boolean isGenerated(String type) {
    for (int end = type.length(); end > 0; end = type.lastIndexOf('$', end - 1)) {
      if (!entryClassOf(type.substring(0, end)).isEmpty()) {
        return true;
      }
    }
    return WovenNames.isCompanion(type);
  }

  /** The entry class of a generated class; it has no entry points if there is no such class. */
  EntryClass entryClassOf(String table) {
    return entryClasses.computeIfAbsent(
        table, name -> new EntryClass(name, lookup.entryPointsOf(name)));
  }

  /** A method's descriptor with parameters for a file and a line added. */
  static String withPosition(String descriptor) {
    return descriptor.replace(")", POSITION + ")");
  }

  /** The probe that a class calls, if it is one; a generated class's own calls are not. */
  @Nullable Probe probe(String caller, String owner, String name, String descriptor) {
    EntryClass entryClass = entryClassOf(owner);
    String entryDescriptor = withPosition(descriptor);
    if (entryClass.isEmpty() && owner.endsWith(WovenNames.INSTANCE_SUFFIX)) {
      entryClass =
          entryClassOf(owner.substring(0, owner.length() - WovenNames.INSTANCE_SUFFIX.length()));
      entryDescriptor = "(L" + owner + ";" + entryDescriptor.substring(1);
    }
    EntryPoint entryPoint = entryClass.entryPoint(name, entryDescriptor);
    return entryPoint == null || entryClass.isPartOfTable(caller)
        ? null
        : new Probe(entryClass, entryPoint);
  }

  boolean blamesCaller(String owner, String name, String descriptor) {
    return !compiledOut.callerLines() && lookup.blamesCaller(owner, name, descriptor);
  }

  /** Whether a class may need weaving. It reads only the constant pool, which rules out most. */
  boolean mayBeIn(ClassReader reader) {
    if (WovenNames.isCompanion(reader.getClassName())) {
      return false;
    }
    if (profiled.mayInclude(reader.getClassName())) {
      return true;
    }
    for (int at : ClassFiles.constants(reader, ClassFiles.UTF8, ClassFiles.UTF8)) {
      if (Annotations.isWovenType(reader, at) || (isOptional && mentionsXStats(reader, at))) {
        return true;
      }
    }
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int at : ClassFiles.constants(reader, ClassFiles.METHOD, ClassFiles.INTERFACE_METHOD)) {
      String owner = reader.readClass(at, buffer);
      int nameAndType = reader.getItem(reader.readUnsignedShort(at + 2));
      String name = reader.readUTF8(nameAndType, buffer);
      String descriptor = reader.readUTF8(nameAndType + 2, buffer);
      if (owner.equals(WovenNames.TRACE)
          || owner.equals(WovenNames.PROFILE)
          || probe(reader.getClassName(), owner, name, descriptor) != null
          || blamesCaller(owner, name, descriptor)) {
        return true;
      }
    }
    return false;
  }

  private static boolean mentionsXStats(ClassReader reader, int text) {
    byte[] bytes = reader.readBytes(text + 2, reader.readUnsignedShort(text));
    return new String(bytes, StandardCharsets.ISO_8859_1).contains("dev/xstats/");
  }
}
