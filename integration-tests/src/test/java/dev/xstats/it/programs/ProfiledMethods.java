package dev.xstats.it.programs;

import dev.xstats.annotations.Profiled;

/** Woven regions that nest, throw, recurse and overflow. It prints the entries of the last. */
public final class ProfiledMethods {
  private static long entries;

  private ProfiledMethods() {}

  public static void main(String[] args) {
    a();
    try {
      callsAThrower();
    } catch (IllegalStateException e) {
      recurse(5);
    }
    for (int i = 0; i < 20; i++) {
      try {
        forEver();
      } catch (StackOverflowError e) {
        last();
      }
    }
    System.out.println(entries);
  }

  private static void spend(long millis) {
    long end = System.nanoTime() + millis * 1_000_000;
    while (System.nanoTime() - end < 0) {
      Thread.onSpinWait();
    }
  }

  @Profiled(name = "a")
  static void a() {
    spend(10);
    b();
    b();
  }

  @Profiled(name = "b")
  private static void b() {
    spend(5);
  }

  @Profiled(name = "callsAThrower")
  static void callsAThrower() {
    thrower();
  }

  @Profiled(name = "thrower")
  static void thrower() {
    throw new IllegalStateException();
  }

  @Profiled(name = "recurse")
  static void recurse(int depth) {
    spend(1);
    if (depth > 1) {
      recurse(depth - 1);
    }
  }

  @Profiled(name = "forEver")
  @SuppressWarnings("InfiniteRecursion")
  static void forEver() {
    entries++;
    forEver();
  }

  @Profiled(name = "last")
  static void last() {}
}
