package dev.xstats.processor.javac;

import dev.xstats.processor.weave.WeavingListener;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import javax.annotation.processing.ProcessingEnvironment;

/** Starts weaving in the compilation behind a processing environment. */
final class WeavingStart {
  /** Build tools wrap the compiler's environment once or twice. */
  private static final int MOST_WRAPPERS = 4;

  private WeavingStart() {}

  /** Starts weaving, and says whether it could; only javac gives access to its class files. */
  static boolean attempt(ProcessingEnvironment environment, Options options) {
    try {
      WeavingListener.install(
          unwrap(environment), options.masks(), options.weaves(), options.isOptional());
      return true;
    } catch (IllegalArgumentException | LinkageError notJavac) {
      return false;
    }
  }

  /** The compiler's own environment, as far as it can be reached. */
  static ProcessingEnvironment unwrap(ProcessingEnvironment environment) {
    ProcessingEnvironment inner = environment;
    for (int i = 0; i < MOST_WRAPPERS && !inner.getClass().getName().startsWith("com.sun."); i++) {
      inner = wrappedBy(inner);
    }
    return inner;
  }

  /**
   * The environment that a wrapper holds. Gradle keeps it in a field; IntelliJ, in a field of its
   * proxy's handler.
   */
  private static ProcessingEnvironment wrappedBy(ProcessingEnvironment wrapper) {
    Object holder =
        Proxy.isProxyClass(wrapper.getClass()) ? Proxy.getInvocationHandler(wrapper) : wrapper;
    for (Class<?> type = holder.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        try {
          if (ProcessingEnvironment.class.isAssignableFrom(field.getType())
              && !Modifier.isStatic(field.getModifiers())
              && field.trySetAccessible()
              && field.get(holder) instanceof ProcessingEnvironment wrapped) {
            return wrapped;
          }
        } catch (IllegalAccessException e) {
          return wrapper;
        }
      }
    }
    return wrapper;
  }
}
