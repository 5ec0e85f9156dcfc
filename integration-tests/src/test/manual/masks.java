//+ -Dxstats.statsmask=none
import dev.xstats.*;
import dev.xstats.annotations.*;

@StatsTable
enum Net {
  @IntVal(category = 'P') PUT
}

class Main {
  public static void main(String[] args) {
    NetStats.recordPut(1);
    //> Registration mine
    NetStats.recordPut(2);
    mine.close();
    NetStats.recordPut(4);
    System.out.println("sum " + NetStats.PUT.read().sum());
    //= ^sum 2$
  }
}
