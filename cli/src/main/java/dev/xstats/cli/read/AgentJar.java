package dev.xstats.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.xstats.host.ThisProcess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/**
 * Hands a process an agent's jar. A JVM keeps such a jar on its class path for good, so it stays
 * when the command ends, and has the same path each time.
 */
final class AgentJar {
  private AgentJar() {}

  /** The agent of {@code xstats record}, which this program's jar holds whole. */
  static String ofRecord(AttachTarget target) throws IOException {
    try (InputStream in =
        AgentJar.class.getResourceAsStream(
            "xstats-agent-" + ThisProcess.LIBRARY_VERSION + ".jar")) {
      byte[] jar = Objects.requireNonNull(in).readAllBytes();
      return publish(target, digest(jar), jar);
    }
  }

  /**
   * A jar of {@link LiveAgent} alone. A JVM keeps the first class of a name, so the class is named
   * for its content.
   */
  static String ofLive(AttachTarget target) throws IOException {
    byte[] agent;
    try (InputStream in = LiveAgent.class.getResourceAsStream("LiveAgent.class")) {
      agent = Objects.requireNonNull(in).readAllBytes();
    }
    String className = "xstats/live/Agent_" + digest(agent);
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Agent-Class", className.replace('/', '.'));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream jar = new JarOutputStream(bytes, manifest)) {
      jar.putNextEntry(new JarEntry(className + ".class"));
      jar.write(renamed(agent, className));
    }
    return publish(target, className, bytes.toByteArray());
  }

  /** Writes a jar where the process can read it, and returns its path as that process sees it. */
  private static String publish(AttachTarget target, String identity, byte[] jar)
      throws IOException {
    String jarName = "xstats-agent-" + digest((identity + target.user()).getBytes(UTF_8)) + ".jar";
    // A file that is already there is replaced, never trusted: anyone could have made it.
    Path draft = target.createTempFile();
    try {
      Files.write(draft, jar);
      target.share(draft);
      return target.nameOf(Files.move(draft, draft.resolveSibling(jarName), ATOMIC_MOVE));
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static String digest(byte[] content) {
    return Long.toHexString(UUID.nameUUIDFromBytes(content).getLeastSignificantBits());
  }

  private static byte[] renamed(byte[] classFile, String name) {
    ClassReader reader = new ClassReader(classFile);
    ClassWriter writer = new ClassWriter(0);
    reader.accept(
        new ClassRemapper(writer, new SimpleRemapper(Opcodes.ASM9, reader.getClassName(), name)),
        0);
    return writer.toByteArray();
  }
}
