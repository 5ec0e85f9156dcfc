package dev.xstats.metrics;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/** The recordings that JMX has started, by numbers that a client can hold. */
final class JmxRecordings {
  /** A space before a name and its equals sign, unless that is a mask's scope. */
  private static final Pattern BETWEEN_SETTINGS =
      Pattern.compile("(?<!;)[\\s,]*\\s(?=([a-z]+|[A-Z]+)=)");

  private final Controls controls;
  private final Map<String, Runnable> running = new ConcurrentHashMap<>();
  private final AtomicLong last = new AtomicLong();

  JmxRecordings(Controls controls) {
    this.controls = controls;
  }

  /** Takes text such as {@code profiledir=out profiletick=1ms}, and returns the number. */
  String start(String text) {
    Map<String, String> settings = new HashMap<>();
    for (String setting : BETWEEN_SETTINGS.split(text.strip(), -1)) {
      String[] parts = setting.split("=", 2);
      if (parts.length < 2) {
        throw new IllegalArgumentException("write settings as in: profiledir=out profiletick=1ms");
      }
      settings.put(parts[0].strip(), parts[1]);
    }
    Runnable stop = controls.startRecording(settings);
    String number = Long.toString(last.incrementAndGet());
    running.put(number, stop);
    return number;
  }

  void stop(String number) {
    Runnable stop = running.remove(number.strip());
    if (stop == null) {
      throw new IllegalArgumentException(
          "there is no recording " + number + "; those running are " + running.keySet());
    }
    stop.run();
  }
}
