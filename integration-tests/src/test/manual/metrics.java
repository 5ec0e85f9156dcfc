import dev.xstats.annotations.*;
import dev.xstats.micrometer.XStatsMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;

@StatsTable
enum Net {
  @IntVal PUT
}

class Main {
  public static void main(String[] args) {
    var registry = new SimpleMeterRegistry();
    //> new XStatsMetrics()
    NetStats.recordPut(8);
    System.out.println("puts " + registry.get("xstats.net.put.count").functionCounter().count());
    //= ^puts 1.0$
  }
}
