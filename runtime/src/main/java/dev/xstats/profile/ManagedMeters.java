package dev.xstats.profile;

import com.sun.management.ThreadMXBean;
import dev.xstats.model.Metric;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Set;

/**
 * CPU time and allocation of platform threads. The program may switch either off in the JVM, which
 * then reads -1; one such reading spoils the metric for the run.
 */
final class ManagedMeters {
  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private volatile boolean readsCpu;
  private volatile boolean readsAllocation;

  ManagedMeters(Set<Metric> wanted) {
    readsCpu =
        wanted.contains(Metric.CPU)
            && threads.isThreadCpuTimeSupported()
            && threads.isThreadCpuTimeEnabled();
    readsAllocation =
        wanted.contains(Metric.ALLOC)
            && threads.isThreadAllocatedMemorySupported()
            && threads.isThreadAllocatedMemoryEnabled();
  }

  void addTo(List<Meter> meters, long threadId) {
    if (readsCpu) {
      meters.add(new Cpu(threadId));
    }
    if (readsAllocation) {
      meters.add(new Allocation(threadId));
    }
  }

  void addReadableTo(Set<Metric> metrics) {
    if (readsCpu) {
      metrics.add(Metric.CPU);
    }
    if (readsAllocation) {
      metrics.add(Metric.ALLOC);
    }
  }

  private final class Cpu implements Meter {
    private final long threadId;

    Cpu(long threadId) {
      this.threadId = threadId;
    }

    @Override
    public Metric metric() {
      return Metric.CPU;
    }

    @Override
    public long read() {
      long nanos = threads.getCurrentThreadCpuTime();
      if (nanos < 0) {
        readsCpu = false;
      }
      return nanos;
    }

    @Override
    public long readFromOutside(long otherwise) {
      long nanos = threadId > 0 ? threads.getThreadCpuTime(threadId) : -1;
      return nanos < 0 ? otherwise : nanos;
    }
  }

  private final class Allocation implements Meter {
    private final long threadId;
    private long atPause;
    private volatile long leftOut;

    Allocation(long threadId) {
      this.threadId = threadId;
    }

    @Override
    public Metric metric() {
      return Metric.ALLOC;
    }

    @Override
    public long read() {
      long bytes = threads.getCurrentThreadAllocatedBytes();
      if (bytes < 0) {
        readsAllocation = false;
      }
      return bytes - leftOut;
    }

    @Override
    public long readFromOutside(long otherwise) {
      long bytes = threadId > 0 ? threads.getThreadAllocatedBytes(threadId) : -1;
      return bytes < 0 ? otherwise : bytes - leftOut;
    }

    @Override
    public void pause() {
      atPause = read();
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the thread itself writes it.
    public void resume() {
      leftOut += read() - atPause;
    }
  }
}
