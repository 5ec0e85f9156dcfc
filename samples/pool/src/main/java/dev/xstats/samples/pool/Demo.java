package dev.xstats.samples.pool;

/** Uses two pools, and prints their figures. */
public final class Demo {
  private Demo() {}

  /** Takes no arguments. */
  public static void main(String[] args) throws InterruptedException {
    Pool<StringBuilder> busy = new Pool<>(2, StringBuilder::new);
    Pool<StringBuilder> quiet = new Pool<>(2, StringBuilder::new);
    StringBuilder held = busy.borrow();
    for (int i = 0; i < 999; i++) {
      busy.release(busy.borrow());
    }
    busy.release(held);
    quiet.release(quiet.borrow());
    System.out.println("statistics: " + Pool.hasStatistics());
    print("busy", busy);
    print("quiet", quiet);
    System.out.println("all: " + Pool.getBorrowedCountOfAllPools() + " borrowed");
  }

  private static void print(String name, Pool<?> pool) {
    System.out.printf(
        "%s: %d borrowed, %d created, at most %d out%n",
        name, pool.getBorrowedCount(), pool.getCreatedCount(), pool.getMostActive());
  }
}
