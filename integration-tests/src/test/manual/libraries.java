import dev.xstats.XStats;
import dev.xstats.annotations.*;

//> @StatsTable(instances = true

class Main {
  public static void main(String[] args) {
    XStats.setStatsMask("none");
    Pool pool = new Pool();
    pool.borrow();
    XStats.reset();
    new Pool().borrow();
    System.out.println("borrowed " + pool.getBorrowedCount());
    //= ^borrowed 1$
  }
}
