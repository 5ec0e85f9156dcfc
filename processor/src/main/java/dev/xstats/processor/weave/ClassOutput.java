package dev.xstats.processor.weave;

import com.sun.source.tree.CompilationUnitTree;
import dev.xstats.weaver.Woven;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import javax.annotation.processing.Filer;
import javax.annotation.processing.FilerException;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** Finds the class files that javac has written. */
final class ClassOutput {
  private final Filer filer;
  private final Elements elements;

  /** A class file, which is replaced whole or not at all. */
  interface ClassFile {
    byte[] read() throws IOException;

    void replace(byte[] contents) throws IOException;

    void addBeside(Woven.Companion companion) throws IOException;

    void delete() throws IOException;
  }

  ClassOutput(Filer filer, Elements elements) {
    this.filer = filer;
    this.elements = elements;
  }

  ClassFile find(TypeElement type, CompilationUnitTree unit) throws IOException {
    String packageName = elements.getPackageOf(type).getQualifiedName().toString();
    String binaryName = elements.getBinaryName(type).toString();
    String fileName = binaryName.substring(binaryName.lastIndexOf('.') + 1) + ".class";
    ModuleElement module = elements.getModuleOf(type);
    if (module != null && !module.isUnnamed()) {
      try {
        return find(module.getQualifiedName() + "/" + packageName, fileName, unit);
      } catch (FilerException e) {
        // The filer takes a module's name only in a compilation of several.
      }
    }
    return find(packageName, fileName, unit);
  }

  private ClassFile find(String packageName, String fileName, CompilationUnitTree unit)
      throws IOException {
    FileObject found = filer.getResource(StandardLocation.CLASS_OUTPUT, packageName, fileName);
    if (!isOnDisk(found.toUri())) {
      return new Elsewhere(found, packageName, fileName);
    }
    File written = new File(found.toUri());
    // Without -d the class lies beside its source, though the filer does not say so.
    URI source = unit.getSourceFile().toUri();
    if (isOnDisk(source)) {
      File beside = new File(new File(source).getParentFile(), fileName);
      if (beside.lastModified() > written.lastModified()) {
        written = beside;
      }
    }
    return new OnDisk(written.toPath());
  }

  private static boolean isOnDisk(URI uri) {
    return "file".equals(uri.getScheme()) && !uri.isOpaque() && uri.getAuthority() == null;
  }

  private record OnDisk(Path path) implements ClassFile {
    @Override
    public byte[] read() throws IOException {
      return Files.readAllBytes(path);
    }

    @Override
    public void replace(byte[] contents) throws IOException {
      Path partial = path.resolveSibling(path.getFileName() + ".tmp");
      try {
        Files.move(Files.write(partial, contents), path, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    }

    @Override
    public void addBeside(Woven.Companion companion) throws IOException {
      new OnDisk(path.resolveSibling(companion.fileBeside(path.getFileName().toString())))
          .replace(companion.classFile());
    }

    @Override
    public void delete() throws IOException {
      Files.delete(path);
    }
  }

  /** A class file that is not on disk: in a file manager's memory, or in an archive. */
  private final class Elsewhere implements ClassFile {
    private final FileObject file;
    private final String packageName;
    private final String fileName;

    Elsewhere(FileObject file, String packageName, String fileName) {
      this.file = file;
      this.packageName = packageName;
      this.fileName = fileName;
    }

    @Override
    public byte[] read() throws IOException {
      try (InputStream in = file.openInputStream()) {
        return in.readAllBytes();
      }
    }

    @Override
    public void replace(byte[] contents) throws IOException {
      write(fileName, contents);
    }

    @Override
    public void addBeside(Woven.Companion companion) throws IOException {
      write(companion.fileBeside(fileName), companion.classFile());
    }

    private void write(String name, byte[] contents) throws IOException {
      try (OutputStream out =
          filer
              .createResource(StandardLocation.CLASS_OUTPUT, packageName, name)
              .openOutputStream()) {
        out.write(contents);
      }
    }

    /** A filer cannot delete, but the error ends the compilation. */
    @Override
    public void delete() {}
  }
}
