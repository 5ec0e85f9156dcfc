import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.xstats.*;
import dev.xstats.annotations.*;
import java.util.List;

//> @StatsTable // generates
//= ^0> Total puts: 3 avg

enum Op { GET, PUT }

@StatsTable
enum Db {
  @Gauge BUFFER,
  @Gauge QUEUE,
  //> @TimeVal(by = Op.class
}

class Main {
  static void work() {
    for (int peer = 0; peer < 3; peer++) {
      NetStats.recordPut(8, peer);
    }
  }

  public static void main(String[] args) {
    work();
    //> StatValue v =
    System.out.println("before " + v.count() + ", between " + puts);
    //= ^before 3, between 3$

    Op op = Op.GET;
    //> long t = DbStats.startServe
    assertEquals(1, DbStats.SERVE.read().by(Op.GET).count());

    List<String> queue = List.of("a", "b");
    //> DbStats.addBuffer
    System.out.println("peak " + DbStats.BUFFER.read().max() + ", queued " + DbStats.QUEUE.read().current());
    //= ^peak 4096, queued 2$

    //> try (Capture c
  }
}
