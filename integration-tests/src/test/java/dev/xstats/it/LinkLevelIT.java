package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.Serving;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Today's generated code on a runtime that has only the first link level. */
class LinkLevelIT {
  /** The public methods of {@code Table} at that level. None of them took a file and a line. */
  private static final String FIRST_LEVEL =
      "<init>|(counter|intVal|timeVal)(Total)?|category|register|counts|fits|(count|record)Shared"
          + "|start|isTiming|nanosSince|duration|trace(Count|Value|Time|Gate|s)?|dump";

  private static byte[] cutToFirstLevel(byte[] table) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    ClassVisitor cutter =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            boolean kept =
                (access & Opcodes.ACC_PUBLIC) == 0
                    || (name.matches(FIRST_LEVEL) && !descriptor.contains("String;I)"));
            return kept ? super.visitMethod(access, name, descriptor, signature, thrown) : null;
          }
        };
    new ClassReader(table).accept(cutter, 0);
    MethodVisitor isLinked = writer.visitMethod(Opcodes.ACC_PUBLIC, "isLinked", "()Z", null, null);
    isLinked.visitInsn(Opcodes.ICONST_0);
    isLinked.visitInsn(Opcodes.IRETURN);
    isLinked.visitMaxs(0, 0);
    return writer.toByteArray();
  }

  @Test
  void everyKindOfRowStaysOffWithOneWarning(@TempDir Path folder) throws IOException {
    Path older = Files.copy(Built.RUNTIME, folder.resolve("older.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(older)) {
      for (String added : List.of("Target", "BucketCell", "Weaving")) {
        Files.delete(jar.getPath("dev/xstats/link/" + added + ".class"));
      }
      Path table = jar.getPath("dev/xstats/link/Table.class");
      Files.write(table, cutToFirstLevel(Files.readAllBytes(table)));
    }

    Outcome outcome =
        new Project(folder)
            .run(
                "java",
                "-Dxstats.statsfile=stdout",
                "-Dxstats.tracefile=stdout",
                "-cp",
                Built.path(Built.TEST_CLASSES, older, Built.ANNOTATIONS),
                Serving.class.getName(),
                "every-shape")
            .succeeded();

    assertThat(outcome.onlyWarning()).contains("Server needs link level 2");
    assertThat(outcome.out()).contains("Not counted, compiled out: A, P, T, M\n");
  }
}
