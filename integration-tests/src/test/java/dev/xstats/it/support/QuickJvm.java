package dev.xstats.it.support;

import java.util.List;

/**
 * Options that make a short-lived JVM cheaper. The tests start hundreds, nearly all of which end
 * before the optimising compiler or a concurrent collector could repay its own time.
 */
public final class QuickJvm {
  /** The first-tier compiler, for hot methods only, and the serial collector. */
  public static final List<String> OPTIONS =
      List.of(
          "-XX:TieredStopAtLevel=1",
          "-XX:CompileThresholdScaling=5",
          "-XX:C1MaxInlineSize=10",
          "-XX:+UseSerialGC",
          // Otherwise it leaves some garbage in place, which a heap histogram would count.
          "-XX:MarkSweepDeadRatio=0");

  /** The quick options as the value of a variable such as {@code JAVA_TOOL_OPTIONS}. */
  public static final String VARIABLE = String.join(" ", OPTIONS);

  private QuickJvm() {}

  /**
   * Whether a test is about the JVM itself, because it sets the heap, the stack, the compiler, the
   * modules, the class loading or the security manager. Such a test gets the JVM's defaults for all
   * else.
   */
  static boolean isTuned(List<String> arguments) {
    return arguments.stream()
        .anyMatch(word -> word.matches("(-X|-verbose|-Djava\\.|--add-|--limit-).*"));
  }
}
