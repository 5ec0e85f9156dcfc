package dev.xstats.processor.javac;

import dev.xstats.Registration;
import dev.xstats.Sinks;
import dev.xstats.StatRow;
import dev.xstats.StatValue;
import dev.xstats.TraceEvent;
import dev.xstats.XStats;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.util.List;

/** The classes of a {@link Build}, loaded and run under run-time masks. */
final class Program implements AutoCloseable {
  private final URLClassLoader loader;
  private final Sinks.Memory sink = Sinks.memory(1000);
  private final Registration registration = XStats.addSink(sink);

  /** Loads them with every category on. */
  Program(Build build) throws IOException {
    loader = build.loader();
    setMasks("all");
  }

  void setMasks(String mask) {
    XStats.setStatsMask(mask);
    XStats.setTraceMask(mask);
  }

  Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName("com.acme." + name, true, loader);
  }

  /** Calls the static method {@code Main.run}. */
  Object run() throws ReflectiveOperationException {
    Method run = load("Main").getDeclaredMethod("run");
    run.setAccessible(true);
    return run.invoke(null);
  }

  StatValue read(String table, String row) throws ReflectiveOperationException {
    Field field = load(table).getField(row);
    field.setAccessible(true);
    return ((StatRow) field.get(null)).read();
  }

  /** The events so far, each as its row or message and its position. */
  List<String> events() {
    XStats.flush();
    return sink.events().stream().map(Program::describe).toList();
  }

  private static String describe(TraceEvent event) {
    return event.row().orElseGet(event::message)
        + event.sourceLine().map(at -> " " + at.file() + ":" + at.line()).orElse("");
  }

  @Override
  public void close() throws IOException {
    setMasks("none");
    registration.close();
    loader.close();
  }
}
