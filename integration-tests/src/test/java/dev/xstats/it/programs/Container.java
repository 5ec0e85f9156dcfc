package dev.xstats.it.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import javax.management.ObjectName;

/** Has no XStats itself, and deploys applications that do. It answers each line with one line. */
public final class Container {
  private static final List<URLClassLoader> DEPLOYED = new ArrayList<>();
  private static final List<WeakReference<ClassLoader>> DROPPED = new ArrayList<>();

  private Container() {}

  /** Takes the class path of an application. */
  public static void main(String[] args) throws Exception {
    URL[] path = new URL[args.length];
    for (int i = 0; i < args.length; i++) {
      path[i] = Path.of(args[i]).toUri().toURL();
    }
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      System.out.println(answer(line, path));
    }
  }

  private static Object answer(String line, URL[] path) throws Exception {
    return switch (line) {
      case "deploy" -> {
        DEPLOYED.add(new URLClassLoader(path, ClassLoader.getPlatformClassLoader()));
        yield hitAll();
      }
      case "hit" -> hitAll();
      case "undeploy" -> undeployOldest();
      case "beans?" ->
          new TreeSet<>(
              ManagementFactory.getPlatformMBeanServer()
                  .queryNames(new ObjectName("dev.xstats:*"), null));
      case "pinned?" -> pinned();
      default -> "ok";
    };
  }

  /** Counts 1 in the oldest, 2 in the next, and so on. */
  private static int hitAll() throws Exception {
    for (int i = 0; i < DEPLOYED.size(); i++) {
      Class<?> table = DEPLOYED.get(i).loadClass("dev.xstats.it.programs.RowsStats");
      table.getMethod("countHit", long.class).invoke(null, i + 1);
    }
    return DEPLOYED.size();
  }

  private static int undeployOldest() throws Exception {
    try (URLClassLoader loader = DEPLOYED.remove(0)) {
      loader.loadClass("dev.xstats.XStats").getMethod("shutdown").invoke(null);
      DROPPED.add(new WeakReference<>(loader));
    }
    return DEPLOYED.size();
  }

  private static int pinned() {
    for (int i = 0; i < 50 && !DROPPED.isEmpty(); i++) {
      System.gc();
      DROPPED.removeIf(loader -> loader.refersTo(null));
    }
    return DROPPED.size();
  }
}
