package dev.xstats.weaver;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.ImmutableList;
import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Puts advice around every method of a large, real library. */
public class GuavaTest {
  private static long entries;
  private static long exits;

  public static long enter() {
    return ++entries;
  }

  public static void exit(long token) {
    exits += token > 0 ? 1 : 0;
  }

  private static Advice probes() {
    String self = Type.getInternalName(GuavaTest.class);
    IntFunction<Code> exit =
        slot -> new Code().local(Opcodes.LLOAD, slot).invokeStatic(self, "exit", "(J)V");
    return new Advice(
        List.of(Opcodes.LONG),
        slot -> new Code().op(Opcodes.LCONST_0).local(Opcodes.LSTORE, slot),
        slot -> new Code().invokeStatic(self, "enter", "()J").local(Opcodes.LSTORE, slot),
        exit,
        exit,
        slot -> new Code(),
        ProbeHandler.Catches.ANY_LOAD_FAILURE);
  }

  private static byte[] adviseAll(byte[] classFile) throws CannotWeaveException {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.EXPAND_FRAMES);
    for (MethodNode method : type.methods) {
      if (method.instructions.size() > 0) {
        AdviceWeaving.apply(type, method, probes());
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }

  @Test
  void shouldVerifyInitialiseAndRunEveryClass() throws Exception {
    Map<String, byte[]> woven = new TreeMap<>();
    URI guava = ImmutableList.class.getProtectionDomain().getCodeSource().getLocation().toURI();
    try (JarFile jar = new JarFile(new File(guava))) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (name.startsWith("com/") && name.endsWith(".class")) {
          woven.put(
              name.replace(".class", "").replace('/', '.'),
              adviseAll(jar.getInputStream(entry).readAllBytes()));
        }
      }
    }
    ClassLoader loader = new WovenFirst(woven);

    for (String name : woven.keySet()) {
      assertThat(Class.forName(name, true, loader).getClassLoader()).isSameInstanceAs(loader);
    }
    Method of =
        loader.loadClass(ImmutableList.class.getName()).getMethod("of", Object.class, Object.class);

    assertThat(woven.size()).isGreaterThan(1900);
    assertThat(of.invoke(null, 1, 2)).isEqualTo(List.of(1, 2));
    assertThat(assertThrows(InvocationTargetException.class, () -> of.invoke(null, 1, null)))
        .hasCauseThat()
        .isInstanceOf(NullPointerException.class);
    assertThat(entries).isGreaterThan(1000);
    assertThat(exits).isEqualTo(entries);
  }

  private static final class WovenFirst extends ClassLoader {
    private final Map<String, byte[]> woven;

    WovenFirst(Map<String, byte[]> woven) {
      super(GuavaTest.class.getClassLoader());
      this.woven = woven;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] classFile = woven.get(name);
      if (classFile == null) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, classFile, 0, classFile.length);
    }
  }
}
