package dev.xstats.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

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
 * Packs {@link LiveAgent} into a jar of its own. A JVM keeps an agent's jar on its class path for
 * good, so the jar holds nothing else, stays when the command ends, and has the same path each
 * time. A JVM also keeps the first class of a name, so the class is named for its content.
 */
final class AgentJar {
  private AgentJar() {}

  /** Writes the jar where the process can read it, and returns its path as that process sees it. */
  static String writeFor(AttachTarget target) throws IOException {
    byte[] agent;
    try (InputStream in = LiveAgent.class.getResourceAsStream("LiveAgent.class")) {
      agent = Objects.requireNonNull(in).readAllBytes();
    }
    String className = "xstats/live/Agent_" + digest(agent);
    String jarName = "xstats-agent-" + digest((className + target.user()).getBytes(UTF_8)) + ".jar";
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Agent-Class", className.replace('/', '.'));
    // A file that is already there is replaced, never trusted: anyone could have made it.
    Path draft = target.createTempFile();
    try {
      try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(draft), manifest)) {
        jar.putNextEntry(new JarEntry(className + ".class"));
        jar.write(renamed(agent, className));
      }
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
