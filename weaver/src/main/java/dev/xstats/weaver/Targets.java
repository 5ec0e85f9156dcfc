package dev.xstats.weaver;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Knows which calls and annotations the weaver has work for. */
final class Targets {
  private static final String POSITION = "Ljava/lang/String;I";

  private final Neighbours neighbours;
  private final CompiledOut compiledOut;
  private final Selection profiled;
  private final Map<String, Link> links = new HashMap<>();

  Targets(Neighbours neighbours, CompiledOut compiledOut, Selection profiled) {
    this.profiled = profiled;
    this.neighbours = neighbours;
    this.compiledOut = compiledOut;
  }

  /** A call that has a twin. */
  record Probe(Link link, Twin twin) {}

  CompiledOut compiledOut() {
    return compiledOut;
  }

  /** What is to be profiled in a class beyond its annotations. */
  Selection selectionFor(String type) {
    boolean isSelected = profiled.mayInclude(type) && !isGenerated(type);
    return isSelected ? profiled : Selection.NONE;
  }

  private boolean isGenerated(String type) {
    int nested = type.indexOf('$');
    return !linkOf(nested < 0 ? type : type.substring(0, nested)).isEmpty();
  }

  /** The link class of a generated class; it has no twins if there is no such class. */
  Link linkOf(String table) {
    return links.computeIfAbsent(table, name -> new Link(name, neighbours.twinsOf(name)));
  }

  /** A descriptor with the file and line added. */
  static String withPosition(String descriptor) {
    return descriptor.replace(")", POSITION + ")");
  }

  /** The probe that a class calls, if it is one; a generated class's own calls are not. */
  @Nullable Probe probe(String caller, String owner, String name, String descriptor) {
    Link link = linkOf(owner);
    String twinDescriptor = withPosition(descriptor);
    if (link.isEmpty() && owner.endsWith(Linkage.INSTANCE_SUFFIX)) {
      link = linkOf(owner.substring(0, owner.length() - Linkage.INSTANCE_SUFFIX.length()));
      twinDescriptor = "(L" + owner + ";" + twinDescriptor.substring(1);
    }
    Twin twin = link.twin(name, twinDescriptor);
    return twin == null || link.isPartOfTable(caller) ? null : new Probe(link, twin);
  }

  boolean blamesCaller(String owner, String name, String descriptor) {
    return !compiledOut.callerLines() && neighbours.blamesCaller(owner, name, descriptor);
  }

  /** Looks only at the constant pool, which is enough to pass over most classes. */
  boolean mayBeIn(ClassReader reader) {
    if (profiled.mayInclude(reader.getClassName())) {
      return true;
    }
    for (int at : ClassFiles.constants(reader, ClassFiles.UTF8, ClassFiles.UTF8)) {
      if (Annotations.isWovenType(reader, at)) {
        return true;
      }
    }
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int at : ClassFiles.constants(reader, ClassFiles.METHOD, ClassFiles.INTERFACE_METHOD)) {
      String owner = reader.readClass(at, buffer);
      int nameAndType = reader.getItem(reader.readUnsignedShort(at + 2));
      String name = reader.readUTF8(nameAndType, buffer);
      String descriptor = reader.readUTF8(nameAndType + 2, buffer);
      if (owner.equals(Linkage.TRACE)
          || owner.equals(Linkage.PROFILE)
          || probe(reader.getClassName(), owner, name, descriptor) != null
          || blamesCaller(owner, name, descriptor)) {
        return true;
      }
    }
    return false;
  }
}
