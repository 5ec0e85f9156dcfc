package dev.xstats.benchmarks;

import dev.xstats.SourceLine;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A benchmark thread whose events carry a source line. */
@State(Scope.Thread)
public class ThreadWithSourceLine extends PerThread {
  @Setup(Level.Iteration)
  public void setSourceLine() {
    SourceLine.set("Client.java", 12);
  }
}
