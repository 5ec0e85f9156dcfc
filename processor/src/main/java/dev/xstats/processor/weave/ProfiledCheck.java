package dev.xstats.processor.weave;

import com.sun.source.util.TreePath;
import dev.xstats.processor.check.Tag;
import dev.xstats.processor.read.Regions;
import java.util.EnumSet;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;

/** The rules for {@code Profiled}. It needs no table, so it also works in local classes. */
final class ProfiledCheck {
  private static final int LONGEST_NAME = 1000;

  private ProfiledCheck() {}

  static void check(TreePath path, SourceFile source, JavacServices javac) {
    Element element = javac.trees().getElement(path);
    for (Modifier modifier : EnumSet.of(Modifier.ABSTRACT, Modifier.NATIVE)) {
      if (element instanceof ExecutableElement && element.getModifiers().contains(modifier)) {
        source.error(
            path,
            Tag.NOT_WOVEN.message(
                "%s is %s, so it has no code to profile; put @Profiled on %s",
                element,
                modifier,
                modifier == Modifier.NATIVE ? "a method that calls it" : "each implementation"));
      }
    }
    Map<String, Object> given =
        JavacServices.annotation(element, Regions.ANNOTATION)
            .map(JavacServices::valuesOf)
            .orElse(Map.of());
    if (given.get("category") instanceof Character letter
        && (letter < 'A' || letter > 'Z' || letter == 'N')) {
      source.error(
          path,
          Tag.CATEGORY.message("A region's category is a letter from 'A' to 'Z', other than 'N'"));
    }
    if (given.get("name") instanceof String name && name.length() > LONGEST_NAME) {
      source.error(
          path, Tag.LIMIT.message("A region's name has at most %,d characters", LONGEST_NAME));
    }
  }
}
