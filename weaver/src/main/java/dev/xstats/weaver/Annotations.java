package dev.xstats.weaver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads XStats' annotations from a class file, where they are all invisible at run time. */
final class Annotations {
  static final String PROFILED = "Profiled";

  private static final String PACKAGE = "Ldev/xstats/annotations/";

  private Annotations() {}

  static String descriptor(String simpleName) {
    return PACKAGE + simpleName + ";";
  }

  /** Whether a text constant names an annotation that may call for weaving. */
  static boolean isWovenType(ClassReader reader, int at) {
    int length = reader.readUnsignedShort(at);
    return length > PACKAGE.length()
        && reader.readByte(at + 2) == 'L'
        && Stream.concat(
                Stream.of(RowKind.values()).map(RowKind::annotationName), Stream.of(PROFILED))
            .map(Annotations::descriptor)
            .anyMatch(name -> name.length() == length && isAt(reader, at + 2, name));
  }

  private static boolean isAt(ClassReader reader, int at, String ascii) {
    return IntStream.range(0, ascii.length())
        .allMatch(i -> reader.readByte(at + i) == ascii.charAt(i));
  }

  /** The elements that are given in an annotation, if the list has it. */
  static Optional<Map<String, Object>> find(
      @Nullable List<AnnotationNode> annotations, String descriptor) {
    return Stream.ofNullable(annotations)
        .flatMap(List::stream)
        .filter(annotation -> annotation.desc.equals(descriptor))
        .findFirst()
        .map(Annotations::elements);
  }

  static boolean remove(@Nullable List<AnnotationNode> annotations, String descriptor) {
    return annotations != null && annotations.removeIf(found -> found.desc.equals(descriptor));
  }

  /**
   * Takes off all of XStats' annotations but {@code CallerLine}, which other modules need. javac
   * warns whoever compiles against an annotation's elements without having its class.
   */
  static boolean removeThoseWithElements(ClassNode type) {
    List<@Nullable List<AnnotationNode>> lists = new ArrayList<>();
    lists.add(type.invisibleAnnotations);
    type.fields.forEach(field -> lists.add(field.invisibleAnnotations));
    for (MethodNode method : type.methods) {
      lists.add(method.invisibleAnnotations);
      if (method.invisibleParameterAnnotations != null) {
        Collections.addAll(lists, method.invisibleParameterAnnotations);
      }
    }
    boolean any = false;
    for (List<AnnotationNode> list : lists) {
      any |=
          list != null
              && list.removeIf(
                  it -> it.desc.startsWith(PACKAGE) && !it.desc.equals(descriptor("CallerLine")));
    }
    return any;
  }

  private static Map<String, Object> elements(AnnotationNode annotation) {
    Map<String, Object> elements = new HashMap<>();
    for (int i = 0; annotation.values != null && i < annotation.values.size(); i += 2) {
      elements.put((String) annotation.values.get(i), annotation.values.get(i + 1));
    }
    return elements;
  }
}
