package app;

import java.util.ArrayList;
import java.util.List;

/** A class with no annotation, for the weaver to profile. */
public class Working {
  private final List<String> names = new ArrayList<>();

  int size() {
    return names.size();
  }

  static int clamp(int n) {
    return n < 0 ? 0 : n > 99 ? 99 : n * n + n * 3 + n * 7 + 1;
  }

  static int sum(int[] values) {
    int sum = 0;
    for (int value : values) {
      sum += value;
    }
    return sum;
  }
}
