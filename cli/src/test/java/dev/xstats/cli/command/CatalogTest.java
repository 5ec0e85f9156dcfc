package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

class CatalogTest {
  /** Built by the first release, from the source that is in it. It must never be rebuilt. */
  private static final Path RELEASED = Path.of("src/test/resources/link-level-1.jar");

  private static final Run CATALOG =
      new Run(
          0,
          """
          ## app.Net

          | row | kind | category | description | notes |
          |---|---|---|---|---|
          | PUT | value | P (puts) | sz |  |
          | WAIT_SYNC | time | S | a\\|b \\<i\\> \\*c\\* \\_d\\_ |  |
          | POLL | counter | X | cnt | compiled out |
          | Total puts | value | P (puts) | hit rate |  |
          | Total waits | time | S |  |  |
          """,
          "");

  @TempDir Path folder;

  private static byte[] generatedClass() throws IOException {
    try (ZipFile jar = new ZipFile(RELEASED.toFile())) {
      return jar.getInputStream(jar.getEntry("app/NetStats.class")).readAllBytes();
    }
  }

  private static byte[] jarOf(String entry, byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
      jar.putNextEntry(new ZipEntry(entry));
      jar.write(content);
    }
    return bytes.toByteArray();
  }

  private Run catalog(String name, byte[] content) throws IOException {
    return Run.xstats("catalog", Files.write(folder.resolve(name), content));
  }

  @Test
  void listsAJarOfTheFirstRelease() {
    assertThat(Run.xstats("catalog", RELEASED)).isEqualTo(CATALOG);
    assertThat(Run.xstats("catalog", "--format", "json", RELEASED).out())
        .contains(
            "{\"name\": \"POLL\", \"kind\": \"counter\", \"category\": \"X\","
                + " \"description\": \"cnt\", \"compiledIn\": false}");
  }

  @Test
  void findsATableWhereverItIsPackedAndListsItOnce() throws IOException {
    byte[] jar = Files.readAllBytes(RELEASED);
    assertThat(catalog("NetStats.class", generatedClass())).isEqualTo(CATALOG);
    assertThat(catalog("app.war", jarOf("WEB-INF/lib/net.jar", jar))).isEqualTo(CATALOG);
    ByteArrayOutputStream script = new ByteArrayOutputStream();
    script.write("#!/bin/sh\n".getBytes(UTF_8));
    script.write(jar);
    assertThat(catalog("app", script.toByteArray())).isEqualTo(CATALOG);
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write(jar);
    }
    assertThat(catalog("app.jar.gz", zipped.toByteArray())).isEqualTo(CATALOG);
    assertThat(Run.xstats("catalog", folder)).isEqualTo(CATALOG);
  }

  @Test
  void readsARelocatedRuntimeAndAClassVersionOfTheFuture() throws IOException {
    ClassWriter writer = new ClassWriter(0);
    SimpleRemapper shade =
        new SimpleRemapper(Opcodes.ASM9, "dev/xstats/link/Table", "my/link/Table");
    new ClassReader(generatedClass()).accept(new ClassRemapper(writer, shade), 0);
    byte[] relocated = writer.toByteArray();
    relocated[7] = 120;
    assertThat(catalog("NetStats.class", relocated)).isEqualTo(CATALOG);
  }

  @Test
  void saysWhatIsWrongWithOtherInput() throws IOException {
    byte[] jar = Files.readAllBytes(RELEASED);
    byte[] type = generatedClass();
    byte[] truncatedClass = jarOf("A.class", Arrays.copyOf(type, type.length - 100));
    for (List<Object> input :
        List.<List<Object>>of(
            List.of(Arrays.copyOf(jar, jar.length / 2), "a.jar: not a whole jar"),
            List.of(jarOf("README", jar), "a.jar: no table"),
            List.of(truncatedClass, "a.jar!/A.class: not a valid class file"),
            List.of(jarOf("b.jar", jarOf("c.jar", jarOf("d.jar", jar))), "d.jar: jars nested"))) {
      Run run = catalog("a.jar", (byte[]) input.get(0));
      assertThat(run.status()).isEqualTo(1);
      assertThat(run.err()).contains((String) input.get(1));
    }
  }
}
