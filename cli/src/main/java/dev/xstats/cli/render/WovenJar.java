package dev.xstats.cli.render;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.xstats.cli.model.Notices;
import dev.xstats.cli.read.CompiledFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Writes a copy of a jar in which some entries are replaced or added. Entries keep their order,
 * times and compression, and a launch script stays before them.
 */
public final class WovenJar {
  private static final Pattern SIGNATURE =
      Pattern.compile("META-INF/(SIG-[^/]*|[^/]*\\.(SF|RSA|DSA|EC))", Pattern.CASE_INSENSITIVE);

  /** Any fixed time will do, so that two runs give the same jar. */
  private static final LocalDateTime TIME_OF_NEW_ENTRIES = LocalDateTime.of(2000, 1, 1, 0, 0);

  private static final String FIRST_ENTRY = "PK\3\4";
  private static final int LONGEST_SCRIPT = 1 << 20;

  private WovenJar() {}

  /** Writes the copy, and leaves the stream open. */
  public static void write(
      CompiledFiles input, Map<String, byte[]> changed, OutputStream out, Notices notices)
      throws IOException {
    if (changed.isEmpty()) {
      Files.copy(input.location(), out);
      return;
    }
    try (InputStream in = Files.newInputStream(input.location())) {
      byte[] head = in.readNBytes(LONGEST_SCRIPT);
      out.write(head, 0, Math.max(new String(head, ISO_8859_1).indexOf(FIRST_ENTRY), 0));
    }
    ZipOutputStream copy = new ZipOutputStream(out);
    Set<String> seen = new HashSet<>();
    try (ZipFile jar = new ZipFile(input.location().toFile())) {
      copy.setComment(jar.getComment());
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (seen.add(entry.getName()) && !SIGNATURE.matcher(entry.getName()).matches()) {
          copyEntry(jar, entry, changed, copy);
        }
      }
    }
    for (Map.Entry<String, byte[]> added : changed.entrySet()) {
      if (!seen.contains(added.getKey())) {
        ZipEntry entry = new ZipEntry(added.getKey());
        entry.setTimeLocal(TIME_OF_NEW_ENTRIES);
        put(entry, added.getValue(), copy);
      }
    }
    copy.finish();
    if (seen.stream().anyMatch(SIGNATURE.asMatchPredicate())) {
      notices.add(
          input
              + " is signed, and the signature does not fit woven classes; the copy has none, so"
              + " sign it again if it needs one");
    }
  }

  private static void copyEntry(
      ZipFile jar, ZipEntry entry, Map<String, byte[]> changed, ZipOutputStream copy)
      throws IOException {
    byte[] replacement = changed.get(entry.getName());
    if (replacement != null) {
      put(new ZipEntry(entry), replacement, copy);
      return;
    }
    try (InputStream in = jar.getInputStream(entry)) {
      copy.putNextEntry(new ZipEntry(entry));
      in.transferTo(copy);
    }
  }

  private static void put(ZipEntry entry, byte[] contents, ZipOutputStream copy)
      throws IOException {
    CRC32 checksum = new CRC32();
    checksum.update(contents);
    entry.setCrc(checksum.getValue());
    entry.setSize(contents.length);
    entry.setCompressedSize(-1);
    copy.putNextEntry(entry);
    copy.write(contents);
  }
}
