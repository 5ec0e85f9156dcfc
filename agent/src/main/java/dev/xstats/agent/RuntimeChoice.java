package dev.xstats.agent;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Optional;

/** Finds the runtime that the regions of a class loader's classes are to call. */
final class RuntimeChoice {
  private final LoadedClasses classes;

  /**
   * How a loader's classes reach a runtime.
   *
   * @param bridge the class through which they do, if the loader cannot see it
   * @param tooOld the loader's own runtime, if that cannot serve
   */
  record Link(RuntimeCopy runtime, Optional<Class<?>> bridge, Optional<RuntimeCopy> tooOld) {
    /** The class that stands for one of the runtime's package {@code link}. */
    Class<?> target(String simpleName) throws ClassNotFoundException {
      return bridge.isPresent() ? bridge.get() : runtime.link(simpleName);
    }
  }

  RuntimeChoice(LoadedClasses classes) {
    this.classes = classes;
  }

  /** The loader's own runtime, else that of the class path, else the agent's. */
  Link linkOf(ClassLoader loader) throws Throwable {
    Optional<RuntimeCopy> seen = RuntimeCopy.seenBy(loader, RuntimeCopy.USUAL_PACKAGE);
    Optional<RuntimeCopy> own = seen.filter(RuntimeCopy::isNewEnough);
    RuntimeCopy runtime =
        own.or(
                () ->
                    RuntimeCopy.seenBy(
                        ClassLoader.getSystemClassLoader(), RuntimeCopy.USUAL_PACKAGE))
            .filter(RuntimeCopy::isNewEnough)
            .orElse(RuntimeCopy.OWN);
    return new Link(
        runtime,
        runtime.isSeenBy(loader) ? Optional.empty() : Optional.of(bridge(loader, runtime)),
        own.isPresent() ? Optional.empty() : seen);
  }

  private Class<?> bridge(ClassLoader loader, RuntimeCopy runtime) throws Throwable {
    Class<?> profiling = runtime.link("Profiling");
    Class<?> guard = runtime.link("Guard");
    MethodHandle[] handles = {
      find(profiling, "region", Object.class, String.class, char.class, String.class),
      find(profiling, "enter", Object[].class, Object.class),
      find(profiling, "exit", void.class, Object[].class),
      find(guard, "hasRoom", boolean.class),
      find(guard, "lost", void.class, Throwable.class),
      find(
          profiling,
          "argument",
          void.class,
          Object[].class,
          String.class,
          char.class,
          long.class,
          Object.class)
    };
    copyInto(loader, BridgeHandles.class).getField("handles").set(null, handles);
    return Class.forName(copyInto(loader, Bridge.class).getName(), true, loader);
  }

  private static MethodHandle find(Class<?> owner, String name, Class<?> result, Class<?>... taken)
      throws ReflectiveOperationException {
    return MethodHandles.publicLookup()
        .findStatic(owner, name, MethodType.methodType(result, taken));
  }

  private Class<?> copyInto(ClassLoader loader, Class<?> own) throws Throwable {
    byte[] classFile = LoadedClasses.classFileOf(own);
    return classes.define(loader, own.getName(), () -> classFile, null);
  }
}
