package dev.xstats.processor.check;

import dev.xstats.processor.model.Site;
import java.util.ArrayList;
import java.util.List;

/** Collects the mistakes of one table, so that one build shows them all. */
final class Problems {
  private final List<Problem> found = new ArrayList<>();

  void add(Site site, Tag tag, String format, Object... args) {
    found.add(new Problem(site, tag.message(format, args)));
  }

  List<Problem> toList() {
    return List.copyOf(found);
  }
}
