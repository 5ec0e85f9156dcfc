//+ -Dxstats.tracefile=stdout
import dev.xstats.annotations.*;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;

//> final class Conduit ... ; ... ; ... return 7;

@StatsTable
enum Net {
  @IntVal SENT
}

class Client {
  CompletableFuture<String> fetch(String key) {
    return CompletableFuture.completedFuture(key);
  }

  //> @CallerLine ... NetStats.recordSent(data.remaining());
}

class Main {
  final Client client = new Client();

  //> @TimeVal(async = true

  public static void main(String[] args) {
    Conduit conduit = new Conduit();
    conduit.poll();
    conduit.barrier();
    conduit.put(conduit.read() + 1);
    //= ^0> POLL cnt: 1$
    //= ^0> BARRIER: 1 avg
    //= ^0> READ: 1 .* = 7.000/
    //= ^0> PUT: 1 .* = 8.000/

    new Main().load("key").join();
    //= ^0> LOAD\[ok\]: 1 avg

    new Client().put(3, ByteBuffer.allocate(16)); System.out.println("at " + new Throwable().getStackTrace()[0].getLineNumber());
    //= (?s)\A(?=.*^at (\d+)$).*\[Main.java:\1\] \(H\) SENT
  }
}
