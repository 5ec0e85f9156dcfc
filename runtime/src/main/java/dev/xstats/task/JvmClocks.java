package dev.xstats.task;

import dev.xstats.host.Clock;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JVM's own clocks. CPU time needs the module {@code java.management}. */
public final class JvmClocks implements Clocks {
  @Override
  public long wall() {
    return Clock.nanos();
  }

  @Override
  public @Nullable Cpu cpu() {
    try {
      Managed cpu = new Managed();
      return cpu.isOn() ? cpu : null;
    } catch (LinkageError | RuntimeException notInThisJvm) {
      return null;
    }
  }

  private static final class Managed implements Cpu {
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();

    boolean isOn() {
      return threads.isThreadCpuTimeSupported() && threads.isThreadCpuTimeEnabled();
    }

    @Override
    public long ofCurrentThread() {
      return threads.getCurrentThreadCpuTime();
    }

    @Override
    public long of(long threadId) {
      return threadId > 0 ? threads.getThreadCpuTime(threadId) : -1;
    }

    @Override
    public Map<Long, Long> ofAllThreads() {
      Map<Long, Long> times = new HashMap<>();
      for (long id : threads.getAllThreadIds()) {
        times.put(id, Math.max(0, of(id)));
      }
      return times;
    }
  }
}
