package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** One attempt at weaving a class. */
final class ClassWeaving {
  private final ClassReader reader;
  private final WeavingContext context;
  private final ClassNode type = new ClassNode();

  private final List<Finding> findings = new ArrayList<>();

  /** The classes whose next version must make a build tool compile this one again. */
  private final Set<String> dependencies = new TreeSet<>();

  private final List<Woven.Companion> companions = new ArrayList<>();
  private boolean hasChanged;
  private boolean hasLostCalls;

  ClassWeaving(byte[] classFile, WeavingContext context) {
    this.reader = new ClassReader(classFile);
    this.context = context;
    reader.accept(type, ClassReader.EXPAND_FRAMES);
  }

  /**
   * Weaves the class; null if that changes nothing.
   *
   * @param minimallyWoven the methods, by name and descriptor, that get only what they are
   *     annotated with
   */
  byte @Nullable [] weave(Set<String> minimallyWoven) throws CannotWeaveException {
    if (context.loaded().isPresent()) {
      RegionWeaving.weaveAll(type, context, minimallyWoven).ifPresent(companions::add);
      context.loaded().ifPresent(options -> passArguments(options, minimallyWoven));
      return hasChanged || !companions.isEmpty() ? write() : null;
    }
    Set<String> lambdaBodies = Cleanup.lambdaBodies(type);
    if (Code.hasFrames(type)) {
      for (MethodNode method : type.methods) {
        // Classes woven for link level 2 have such methods, which call Trace.
        if (!method.name.startsWith(WovenNames.PREFIX)) {
          weaveCalls(method, minimallyWoven.contains(method.name + method.desc));
        }
      }
    }
    Cleanup.dropLostLambdas(type, lambdaBodies);
    hasChanged |= RowWeaving.weaveAll(type, context);
    RegionWeaving.weaveAll(type, context, minimallyWoven).ifPresent(companions::add);
    hasChanged |= RegionWeaving.unmark(type);
    if (context.isOptional() && !context.isGenerated(type.name)) {
      findings.addAll(RuntimeTypes.inDeclarationsOf(type));
      OptionalCalls.redirectAll(type).ifPresent(companions::add);
      hasChanged |= Annotations.removeThoseWithElements(type);
    }
    return hasChanged || !companions.isEmpty() ? write() : null;
  }

  private void passArguments(LoadedClassOptions options, Set<String> minimallyWoven) {
    if (options.withArguments().mayInclude(type.name)) {
      for (MethodNode method : type.methods) {
        if (!minimallyWoven.contains(method.name + method.desc)
            && options
                .withArguments()
                .methods()
                .include(type.name.replace('/', '.'), method.name, false)) {
          hasChanged |=
              ArgumentWeaving.weave(method, options.link().replace('.', '/'), options.isSecret());
        }
      }
    }
  }

  private void weaveCalls(MethodNode method, boolean onlyRemoves) {
    List<CallSite> sites = CallSite.in(type, method, context);
    for (CallSite site : sites) {
      WeavingContext.Probe probe = site.probe();
      if (probe != null) {
        dependencies.add(probe.entryClass().name());
      }
    }
    if (!sites.isEmpty()) {
      new CallWeaving(this, method, onlyRemoves).weave(sites);
    }
  }

  /**
   * Writes the class. After a removal it gets a new constant pool, without the text of removed
   * messages, unless it has unknown attributes, which may point into the old pool.
   */
  private byte[] write() {
    boolean renewsPool = hasLostCalls && type.attrs == null;
    if ((type.version & 0xFFFF) < Opcodes.V1_6) {
      type.methods.forEach(Cleanup::dropFrames);
    }
    ClassWriter writer = new ClassWriter(renewsPool ? null : reader, ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int at : ClassFiles.constants(reader, ClassFiles.CLASS, ClassFiles.CLASS)) {
      dependencies.add(reader.readUTF8(at, buffer));
    }
    dependencies.removeAll(Set.of(WovenNames.TRACE, WovenNames.PROFILE));
    dependencies.forEach(writer::newClass);
    return writer.toByteArray();
  }

  ClassNode type() {
    return type;
  }

  List<Woven.Companion> companions() {
    return companions;
  }

  CompiledOut compiledOut() {
    return context.compiledOut();
  }

  List<Finding> findings() {
    return findings;
  }

  void report(Finding finding) {
    findings.add(finding);
  }

  void noteChange() {
    hasChanged = true;
  }

  void noteRemoval() {
    hasChanged = true;
    hasLostCalls = true;
  }

  MethodNode method(String nameAndDescriptor) {
    return type.methods.stream()
        .filter(method -> nameAndDescriptor.equals(method.name + method.desc))
        .findFirst()
        .orElseThrow();
  }
}
