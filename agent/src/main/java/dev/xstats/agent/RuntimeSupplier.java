package dev.xstats.agent;

import dev.xstats.host.Warnings;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * From the start of a JVM, points the classes that use a runtime and have none at the agent's. It
 * also opens the fast clock to each runtime that asks for it.
 */
final class RuntimeSupplier implements ClassFileTransformer {
  private static final String USUAL = ClassBytes.internalName(RuntimeCopy.USUAL_PACKAGE) + "/";
  private static final String OWN = ClassBytes.internalName(RuntimeCopy.OWN.packageName()) + "/";

  private final LoadedClasses classes;
  private final Map<ClassLoader, Boolean> lacksRuntime =
      Collections.synchronizedMap(new WeakHashMap<>());

  RuntimeSupplier(LoadedClasses classes) {
    this.classes = classes;
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (loader == null || name == null || LoadedClasses.isOfJdk(loader, module, name)) {
      return null;
    }
    if (name.endsWith("/host/ProcessorCounter")) {
      ModuleLayer.boot()
          .findModule("jdk.jfr")
          .ifPresent(jfr -> classes.export(jfr, "jdk.jfr.internal", module));
    }
    if (name.startsWith(USUAL + "agent/")
        || isOfRuntime(name)
        || !ClassBytes.asText(classFile).contains(USUAL)
        || !lacksRuntime(loader)) {
      return null;
    }
    try {
      classes.export(RuntimeCopy.OWN.api().getModule(), RuntimeCopy.OWN.packageName(), module);
      return ClassBytes.rename(classFile, used -> isOfRuntime(used) ? relocated(used) : used);
    } catch (RuntimeException failure) {
      Warnings.warn("the agent cannot give " + name + " its runtime: " + failure);
      return null;
    }
  }

  private static String relocated(String name) {
    return OWN + name.substring(USUAL.length());
  }

  private static boolean isOfRuntime(String name) {
    return name.startsWith(USUAL)
        && Agent.class.getResource("/" + relocated(name) + ".class") != null;
  }

  /** It holds no lock while it asks, since the loader takes locks of its own. */
  private boolean lacksRuntime(ClassLoader loader) {
    Boolean lacks = lacksRuntime.get(loader);
    if (lacks == null) {
      lacks =
          RuntimeCopy.OWN.isSeenBy(loader)
              && RuntimeCopy.seenBy(loader, RuntimeCopy.USUAL_PACKAGE).isEmpty();
      lacksRuntime.put(loader, lacks);
    }
    return lacks;
  }
}
