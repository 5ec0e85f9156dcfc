package dev.xstats.weaver;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Answers the weaver's questions about other classes from their class files. */
public final class ClassFileLookup implements ClassLookup {
  private static final String PROBE = "Ldev/xstats/link/Probe;";

  private final Function<String, Optional<byte[]>> classFiles;
  private final Map<String, Optional<Declarations>> declarations = new HashMap<>();

  /** For each method by name and descriptor, whether it has {@code CallerLine}. */
  private record Declarations(List<String> supertypes, Map<String, Boolean> methods) {}

  /** Takes a way to get the class file of a class such as {@code com/acme/Outer$Inner}. */
  public ClassFileLookup(Function<String, Optional<byte[]>> classFiles) {
    this.classFiles = classFiles;
  }

  @Override
  public List<EntryPoint> entryPointsOf(String type) {
    List<EntryPoint> entryPoints = new ArrayList<>();
    for (MethodNode method :
        read(WovenNames.entryClassOf(type))
            .map(entryClass -> entryClass.methods)
            .orElse(List.of())) {
      Annotations.find(method.invisibleAnnotations, PROBE)
          .ifPresent(
              elements -> entryPoints.add(EntryPoint.of(method.name, method.desc, elements)));
    }
    return entryPoints;
  }

  /** The nearest declaration decides, as it does for the compiler. */
  @Override
  public boolean blamesCaller(String owner, String name, String descriptor) {
    Set<String> seen = new HashSet<>();
    Deque<String> waiting = new ArrayDeque<>(List.of(owner));
    while (!waiting.isEmpty()) {
      String type = waiting.pop();
      Optional<Declarations> found =
          seen.add(type) ? declarations.computeIfAbsent(type, this::declared) : Optional.empty();
      if (found.isPresent()) {
        Boolean blames = found.get().methods().get(name + descriptor);
        if (blames != null) {
          return blames;
        }
        found.get().supertypes().forEach(waiting::push);
      }
    }
    return false;
  }

  private Optional<Declarations> declared(String name) {
    return read(name)
        .map(
            type -> {
              List<String> supertypes = new ArrayList<>(type.interfaces);
              Stream.ofNullable(type.superName).forEach(supertypes::add);
              Map<String, Boolean> methods = new HashMap<>();
              for (MethodNode method : type.methods) {
                methods.put(
                    method.name + method.desc,
                    Annotations.find(
                            method.invisibleAnnotations, Annotations.descriptor("CallerLine"))
                        .isPresent());
              }
              return new Declarations(supertypes, methods);
            });
  }

  private Optional<ClassNode> read(String name) {
    if (name.startsWith("java/") || name.startsWith("[")) {
      return Optional.empty();
    }
    return classFiles.apply(name).flatMap(ClassFileLookup::parse);
  }

  private static Optional<ClassNode> parse(byte[] classFile) {
    try {
      ClassNode type = new ClassNode();
      ClassFiles.openAnyVersion(classFile).accept(type, ClassReader.SKIP_CODE);
      return Optional.of(type);
    } catch (RuntimeException | AssertionError e) {
      return Optional.empty(); // Not the fault of the class that is being woven.
    }
  }
}
