import org.jspecify.annotations.NullMarked;

/**
 * The weaver. It serves the processor, the agent and the command line, and is no API for other
 * programs.
 */
@NullMarked
@SuppressWarnings("module") // Those are built later, as plain jars.
module dev.xstats.weaver {
  requires org.objectweb.asm.commons;
  requires org.objectweb.asm.tree;
  requires static org.jspecify;

  exports dev.xstats.weaver to
      dev.xstats.processor,
      dev.xstats.agent,
      dev.xstats.cli;
}
