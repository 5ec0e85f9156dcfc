package dev.xstats.agent;

import dev.xstats.agent.RuntimeChoice.Link;
import dev.xstats.text.Secrets;
import dev.xstats.weaver.Finding;
import dev.xstats.weaver.LoadedClassOptions;
import dev.xstats.weaver.MethodPatterns;
import dev.xstats.weaver.Selection;
import dev.xstats.weaver.Weaver;
import dev.xstats.weaver.Woven;
import java.lang.instrument.ClassFileTransformer;
import java.lang.ref.WeakReference;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes regions of the methods that some patterns match, in classes loaded before and after. */
final class RegionTransformer implements ClassFileTransformer {
  private static final String OF_AGENT =
      ClassBytes.internalName(Agent.class.getPackageName()) + "/";

  private final MethodPatterns patterns;
  private final Selection withArguments;
  private final LoadedClasses classes;
  private final Consumer<String> warnings;
  private final Set<String> warnedOf = ConcurrentHashMap.newKeySet();
  private final Set<String> woven = ConcurrentHashMap.newKeySet();

  /** A link may refer to its loader, and so must not be held strongly either. */
  private final Map<ClassLoader, WeakReference<Link>> links =
      Collections.synchronizedMap(new WeakHashMap<>());

  /**
   * Takes lists of patterns, one of which may be null. A method of either list is a region.
   *
   * @throws IllegalArgumentException if a pattern is bad
   */
  RegionTransformer(
      @Nullable String methods,
      @Nullable String arguments,
      LoadedClasses classes,
      Consumer<String> warnings) {
    this.patterns =
        MethodPatterns.forAgent(
            Stream.of(methods, arguments)
                .filter(Objects::nonNull)
                .collect(Collectors.joining(",")));
    this.withArguments =
        arguments == null ? Selection.NONE : MethodPatterns.forAgent(arguments).selection();
    this.classes = classes;
    this.warnings = warnings;
  }

  /** Weaves the classes that are loaded, and from now on those that load. */
  void start() {
    classes.jvm.addTransformer(this, true);
    classes.retransform(
        matching(),
        (type, refusal) -> {
          woven.remove(type.getName());
          warnOfUnwoven(type.getName(), "the JVM refuses it (" + refusal + ")");
        });
  }

  /** Gives the classes their own code back. A call that is open goes on in the woven code. */
  void stop() {
    classes.jvm.removeTransformer(this);
    classes.retransform(
        classes.ofProgram().stream().filter(type -> woven.contains(type.getName())).toList(),
        (type, refusal) -> warn(type.getName() + " keeps its probes, which are off: " + refusal));
  }

  /** The loaded classes that the patterns may match. */
  List<Class<?>> matching() {
    return classes.ofProgram().stream().filter(type -> isWanted(type.getName())).toList();
  }

  private boolean isWanted(String className) {
    return patterns.selection().mayInclude(ClassBytes.internalName(className));
  }

  int wovenCount() {
    return woven.size();
  }

  /** A message for each pattern that has matched nothing so far. */
  List<String> mismatches() {
    List<String> names =
        classes.ofProgram().stream()
            .map(Class::getName)
            .filter(name -> !ClassBytes.internalName(name).startsWith(OF_AGENT))
            .toList();
    return patterns.mismatches(names, "that the JVM has loaded");
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (loader == null
        || name == null
        || name.startsWith(OF_AGENT)
        || LoadedClasses.isOfJdk(loader, module, name)) {
      return null;
    }
    String className = name.replace('/', '.');
    try {
      return isWanted(className) && !isGenerated(classFile)
          ? weave(module, loader, className, domain, classFile)
          : null;
    } catch (Throwable failure) {
      warnOfUnwoven(className, failure.toString());
      return null;
    }
  }

  private static boolean isGenerated(byte[] classFile) {
    String text = ClassBytes.asText(classFile);
    return text.contains("/link/Table;") || text.contains("/link/Generated;");
  }

  private byte @Nullable [] weave(
      Module module,
      ClassLoader loader,
      String className,
      @Nullable ProtectionDomain domain,
      byte[] classFile)
      throws Throwable {
    Link link = linkOf(loader);
    Class<?> profiling = link.target("Profiling");
    Woven result =
        Weaver.forLoadedClasses(
                patterns.selection(),
                new LoadedClassOptions(
                    profiling.getName(), withArguments, Secrets::isSecretParameter))
            .weave(classFile);
    for (Finding finding : result.findings()) {
      if (finding.kind() == Finding.Kind.REFUSED) {
        warnOfUnwoven(className, finding.message());
      } else {
        warnOfUnwoven(className + "." + finding.method(), "it is too large to take probes");
      }
    }
    if (result.classFile().isEmpty()) {
      return null;
    }
    classes.export(profiling.getModule(), profiling.getPackageName(), module);
    Map<String, String> targets =
        Map.of(
            "Profiling", ClassBytes.internalName(profiling.getName()),
            "Guard", ClassBytes.internalName(link.target("Guard").getName()));
    // Now, since the loader may be closed by the first call.
    for (Woven.Companion holder : result.companions()) {
      classes.define(
          loader,
          className + holder.suffix(),
          () -> ClassBytes.rename(holder.classFile(), used -> linked(used, targets)),
          domain);
    }
    woven.add(className);
    return result.classFile().get();
  }

  private static String linked(String used, Map<String, String> targets) {
    boolean isOfRuntime = used.startsWith(OF_AGENT);
    return isOfRuntime
        ? targets.getOrDefault(used.substring(used.lastIndexOf('/') + 1), used)
        : used;
  }

  /** It holds no lock while it asks, since the loader takes locks of its own. */
  Link linkOf(ClassLoader loader) throws Throwable {
    WeakReference<Link> kept = links.get(loader);
    Link link = kept == null ? null : kept.get();
    if (link == null) {
      link = classes.runtimes.linkOf(loader);
      links.put(loader, new WeakReference<>(link));
      link.tooOld().ifPresent(old -> warn(old.whatIsMissing()));
    }
    return link;
  }

  private void warnOfUnwoven(String name, String reason) {
    warn(name + " runs unwoven: " + reason);
  }

  private void warn(String message) {
    if (warnedOf.add(message)) {
      warnings.accept(message);
    }
  }
}
