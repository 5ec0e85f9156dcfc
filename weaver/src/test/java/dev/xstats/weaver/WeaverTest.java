package dev.xstats.weaver;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.xstats.Trace;
import dev.xstats.annotations.CallerLine;
import dev.xstats.annotations.StatKind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

class WeaverTest {
  private final Weaver weaver =
      new Weaver(
          new ClassFileLookup(WeaverTest::find),
          new CompiledOut("", "", scope -> "", false),
          Selection.NONE,
          false);

  static class Library {
    @CallerLine
    void put() {}
  }

  static class Heir extends Library {}

  static class WithProbes {
    int run(Heir heir, int n) {
      Trace.printf('G', "%d", n > 0 ? 1 : 2);
      Trace.printf('G', "%d", n++);
      heir.put();
      Trace.statsPrintf('G', "done");
      return Trace.enabled('G') ? n : 0;
    }
  }

  private static Optional<byte[]> find(String name) {
    try (InputStream in = WeaverTest.class.getResourceAsStream("/" + name + ".class")) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] classFile(Class<?> type) {
    return find(Type.getInternalName(type)).orElseThrow();
  }

  private static byte[] withVersion(Class<?> type, int version) {
    return ByteBuffer.wrap(classFile(type)).putShort(6, (short) version).array();
  }

  @Test
  void shouldWeaveOnceAndSayWhichArgumentsStay() {
    Woven first = weaver.weave(classFile(WithProbes.class));
    ClassNode type = new ClassNode();
    new ClassReader(first.classFile().orElseThrow()).accept(type, 0);
    Woven second = weaver.weave(first.classFile().orElseThrow());

    assertThat(type.methods.stream().map(method -> method.name)).containsExactly("<init>", "run");
    assertThat(first.findings().stream().map(Finding::kind))
        .containsExactly(Finding.Kind.ARGUMENTS_KEPT);
    assertThat(second.classFile()).isEmpty();
    assertThat(second.findings()).isEmpty();
  }

  @Test
  void shouldKnowTheKindsOfRowThatTheAnnotationsDo() throws ClassNotFoundException {
    assertThat(Arrays.toString(RowKind.values())).isEqualTo(Arrays.toString(StatKind.values()));
    for (RowKind kind : RowKind.values()) {
      String annotation = StatKind.class.getPackageName() + "." + kind.annotationName();
      assertThat(Class.forName(annotation).isAnnotation()).isTrue();
    }
  }

  @Test
  void shouldRefuseANewerClassOnlyIfItHasProbes() {
    Woven without = weaver.weave(withVersion(Heir.class, 99));
    Woven with = weaver.weave(withVersion(WithProbes.class, 99));

    assertThat(without.classFile()).isEmpty();
    assertThat(without.findings()).isEmpty();
    assertThat(with.isRefused()).isTrue();
    assertThat(with.findings()).hasSize(1);
    assertThat(with.findings().get(0).message())
        .containsMatch("version 99 \\(Java 55\\).*-Axstats.weave=false");
  }

  @Test
  void shouldKnowEveryVersionThatAsmKnows() {
    int newest =
        IntStream.range(61, 99)
            .filter(version -> ClassFiles.hasKnownVersion(withVersion(Heir.class, version)))
            .max()
            .orElseThrow();

    assertThat(weaver.weave(withVersion(WithProbes.class, newest)).classFile()).isPresent();
    assertThrows(
        IllegalArgumentException.class, () -> new ClassReader(withVersion(Heir.class, newest + 1)));
  }

  @Test
  void shouldNeverThrowOnADamagedClass() {
    byte[] whole = classFile(WithProbes.class);
    for (int length = 0; length < whole.length - 2; length++) {
      assertThat(weaver.weave(Arrays.copyOf(whole, length)).isRefused()).isTrue();
    }
    Random random = new Random(4);
    int refused = 0;
    for (int i = 0; i < 5000; i++) {
      byte[] damaged = whole.clone();
      damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(256);
      refused += weaver.weave(damaged).isRefused() ? 1 : 0;
    }
    assertThat(refused).isGreaterThan(100);
  }
}
