package dev.xstats.it.programs.sweep;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Loads a copy of the runtime and of {@link EntryPoints} in which the heap is full from a chosen
 * allocation on. An allocation is an instruction that makes an object, or a call of the JDK that
 * usually does.
 */
public final class FailingLoader extends ClassLoader {
  private static final Pattern COPIED =
      Pattern.compile("dev\\.xstats\\.((?!it\\.)|it\\.programs\\.sweep\\.(EntryPoints|Swept)).*");
  private static final Pattern ALLOCATING_CALL =
      Pattern.compile(
          "java/lang/(StringBuilder\\..*|String\\.(format|substring|getBytes)|ThreadLocal\\.set)"
              + "|java/util/.*\\.(add|addLast|put|copyOf|iterator|stream|toList|computeIfAbsent)");

  /** Their initialisers catch everything. Any other is run only past a check for room. */
  private static final Pattern SELF_GUARDING =
      Pattern.compile(".*(Startup\\$First.*|IdleScope|XStatsLink|XStatsRegions|Stats\\$Cell)");

  private static final Set<String> STARTING_METHODS = Set.of("tryRegister", "prepare");
  private static final Map<String, byte[]> CLASS_FILES = new ConcurrentHashMap<>();

  @SuppressWarnings("StaticAssignmentOfThrowable") // As the JVM does, it throws a ready one.
  private static final OutOfMemoryError FULL = new OutOfMemoryError("full for the test");

  private static volatile Thread failing;
  private static int allocationsLeft;
  private static boolean hasFailed;

  FailingLoader() {
    super(FailingLoader.class.getClassLoader());
  }

  /** Lets the current thread allocate only so many more times. */
  static void failAfter(int allocations) {
    allocationsLeft = allocations;
    hasFailed = false;
    failing = Thread.currentThread();
  }

  static void stopFailing() {
    failing = null;
  }

  static boolean hasFailed() {
    return hasFailed;
  }

  /** Called before each allocation. */
  public static void allocate() {
    if (failing == Thread.currentThread() && --allocationsLeft < 0 && !isInAnInitialiser()) {
      hasFailed = true;
      throw FULL;
    }
  }

  /** The check for room stands for a reserve that initialisers draw on, so they do not fail. */
  private static boolean isInAnInitialiser() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getMethodName().equals("<clinit>")) {
        return !SELF_GUARDING.matcher(frame.getClassName()).matches();
      }
      if (STARTING_METHODS.contains(frame.getMethodName())
          && frame.getClassName().matches(".*\\.(Startup|DeclaredTable)")) {
        return false;
      }
    }
    return false;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith("dev.xstats.") || !CLASS_FILES.containsKey(name)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      byte[] bytes = CLASS_FILES.get(name);
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }
  }

  /** Rewrites the classes beforehand, so that loading one takes no more stack than usual. */
  static void rewriteAll(List<Path> roots) throws IOException {
    for (Path root : roots) {
      try (Stream<Path> files = Files.walk(root)) {
        for (Path file : files.toList()) {
          String name = root.relativize(file).toString().replace(File.separatorChar, '.');
          if (name.endsWith(".class") && COPIED.matcher(name).matches()) {
            CLASS_FILES.put(name.replace(".class", ""), rewrite(Files.readAllBytes(file)));
          }
        }
      }
    }
  }

  private static byte[] rewrite(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    ClassWriter writer = new ClassWriter(reader, 0);
    boolean isOurs = !reader.getClassName().endsWith("EntryPoints");
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
            return isOurs ? new Allocations(next, name.equals("requireHeap")) : next;
          }
        },
        0);
    return writer.toByteArray();
  }

  private static final class Allocations extends MethodVisitor {
    private final boolean isTheCheckForRoom;

    Allocations(MethodVisitor next, boolean isTheCheckForRoom) {
      super(Opcodes.ASM9, next);
      this.isTheCheckForRoom = isTheCheckForRoom;
    }

    private void note(boolean allocates) {
      if (allocates) {
        String owner = FailingLoader.class.getName().replace('.', '/');
        super.visitMethodInsn(Opcodes.INVOKESTATIC, owner, "allocate", "()V", false);
      }
    }

    @Override
    public void visitCode() {
      super.visitCode();
      note(isTheCheckForRoom);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      // Afterwards, since frames name a new object by the offset of its instruction.
      super.visitTypeInsn(opcode, type);
      note(opcode == Opcodes.NEW || opcode == Opcodes.ANEWARRAY);
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
      note(opcode == Opcodes.NEWARRAY);
      super.visitIntInsn(opcode, operand);
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      note(true);
      super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      note(name.equals("clone") || ALLOCATING_CALL.matcher(owner + "." + name).matches());
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    }
  }
}
