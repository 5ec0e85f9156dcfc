//+ -Dxstats.timelinefile=run.pftrace
import dev.xstats.*;
import java.util.List;
import java.util.concurrent.*;

class Main {
  public static void main(String[] args) throws InterruptedException {
    BlockingQueue<String> queue = new LinkedBlockingQueue<>(List.of("hello"));
    String message;
    long bytes = 512, n = 3;
    //> long link = Timeline.send

    XStats.shutdown();
    dev.xstats.cli.command.Main.run(System.out, System.err, "timeline", "run.pftrace");
    //= ^Messages: 1 sends? of 512 bytes, 1 receives?$
  }
}
