import dev.xstats.*;
import dev.xstats.annotations.*;
import java.util.Map;

//> @StatsTable(instances = true) ... @IntVal PUT

class Main {
  public static void main(String[] args) {
    int bytes = 512;
    //> try (NetStats.Instance eth0
    //= ^0> PUT: 1 avg/min/max/total val = 512.000/
  }
}
