package dev.xstats.agent;

import dev.xstats.host.Daemons;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the agent does to the JVM's classes and modules. */
final class LoadedClasses {
  final Instrumentation jvm;
  final RuntimeChoice runtimes = new RuntimeChoice(this);

  private final MethodHandle findLoadedClass;
  private final MethodHandle defineClass;

  /** Gives a look-up in a class loader of its own, so that the JDK is opened to nothing else. */
  public static final class Opener implements Supplier<MethodHandles.Lookup> {
    public Opener() {}

    @Override
    public MethodHandles.Lookup get() {
      return MethodHandles.lookup();
    }
  }

  private static final class OpenerLoader extends ClassLoader {
    OpenerLoader() {
      super(null);
    }

    Class<?> define(byte[] classFile) {
      return defineClass(null, classFile, 0, classFile.length);
    }
  }

  LoadedClasses(Instrumentation jvm) {
    this.jvm = jvm;
    try {
      Class<?> opener = new OpenerLoader().define(classFileOf(Opener.class));
      Map<String, Set<Module>> opens = Map.of("java.lang", Set.of(opener.getModule()));
      jvm.redefineModule(Object.class.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
      Object own = ((Supplier<?>) opener.getConstructor().newInstance()).get();
      var lookup = MethodHandles.privateLookupIn(ClassLoader.class, (MethodHandles.Lookup) own);
      findLoadedClass =
          lookup.findVirtual(
              ClassLoader.class,
              "findLoadedClass",
              MethodType.methodType(Class.class, String.class));
      defineClass =
          lookup.findVirtual(
              ClassLoader.class,
              "defineClass",
              MethodType.methodType(
                  Class.class,
                  String.class,
                  byte[].class,
                  int.class,
                  int.class,
                  ProtectionDomain.class));
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  static byte[] classFileOf(Class<?> own) throws IOException {
    String name = "/" + own.getName().replace('.', '/') + ".class";
    try (InputStream in = own.getResourceAsStream(name)) {
      return Objects.requireNonNull(in).readAllBytes();
    }
  }

  /** Whether a class is the JDK's, some of whose modules the class path's loader defines. */
  static boolean isOfJdk(@Nullable ClassLoader loader, Module module, String name) {
    return loader == null
        || loader.equals(ClassLoader.getPlatformClassLoader())
        || name.startsWith("jdk/")
        || (module.isNamed() && module.getName().startsWith("jdk."));
  }

  /** The classes that the program has loaded. */
  List<Class<?>> ofProgram() {
    List<Class<?>> found = new ArrayList<>();
    for (Class<?> type : jvm.getAllLoadedClasses()) {
      if (jvm.isModifiableClass(type)
          && !isOfJdk(type.getClassLoader(), type.getModule(), type.getName().replace('.', '/'))) {
        found.add(type);
      }
    }
    return found;
  }

  List<RuntimeCopy> runtimesInUse() {
    return ofProgram().stream()
        .flatMap(type -> RuntimeCopy.containing(type).stream())
        .distinct()
        .toList();
  }

  /** The loader's class of this name, which it is given if it has none. */
  Class<?> define(
      ClassLoader loader,
      String name,
      Supplier<byte[]> classFile,
      @Nullable ProtectionDomain domain)
      throws Throwable {
    Class<?> found = (Class<?>) findLoadedClass.invokeExact(loader, name);
    if (found != null) {
      return found;
    }
    try {
      byte[] bytes = classFile.get();
      return (Class<?>) defineClass.invokeExact(loader, name, bytes, 0, bytes.length, domain);
    } catch (LinkageError perhapsDefinedMeanwhile) {
      found = (Class<?>) findLoadedClass.invokeExact(loader, name);
      if (found == null) {
        throw perhapsDefinedMeanwhile;
      }
      return found;
    }
  }

  /** Has the transformers see classes again. One that the JVM refuses holds up no other. */
  void retransform(List<Class<?>> types, BiConsumer<Class<?>, Throwable> onRefusal) {
    try {
      jvm.retransformClasses(types.toArray(new Class<?>[0]));
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError refusal) {
      if (types.size() <= 1) {
        types.forEach(type -> onRefusal.accept(type, refusal));
      } else {
        retransform(types.subList(0, types.size() / 2), onRefusal);
        retransform(types.subList(types.size() / 2, types.size()), onRefusal);
      }
    }
  }

  /** Lets a module use a package of another. */
  void export(Module owner, String packageName, Module user) {
    if (!owner.isExported(packageName, user)) {
      Map<String, Set<Module>> exports = Map.of(packageName, Set.of(user));
      jvm.redefineModule(owner, Set.of(), exports, Map.of(), Set.of(), Map.of());
    }
    if (!user.canRead(owner)) {
      jvm.redefineModule(user, Set.of(owner), Map.of(), Map.of(), Set.of(), Map.of());
    }
  }

  /** Adds a shutdown hook, and returns it. */
  Thread atExit(Runnable task) {
    Thread hook = Daemons.create("xstats-agent-exit", task);
    Runtime.getRuntime().addShutdownHook(hook);
    return hook;
  }
}
