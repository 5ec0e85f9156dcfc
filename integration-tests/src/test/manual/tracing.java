//+ -Dxstats.tracefile=stdout
import dev.xstats.*;
import dev.xstats.annotations.*;

@StatsTable
enum Net {
  @Counter POLL
}

class Main {
  static void send(char category, String message) {
    System.out.println("sent " + category + " " + message);
  }

  public static void main(String[] args) {
    int n = 512, attempt = 2, length = 2;
    String peer = "beta";
    byte[] bytes = {0x1a, 0x2b};
    //> Trace.printf('G'
    //= \(G\) fetched 512 bytes from beta$
    //= \(U\) phase 2$
    //= \(G\) retry 2$
    //= \(D\) payload: .*1a ?2b

    //> try (var at ... Trace.message('U', "scoped"); ... Trace.message('U', "paired");
    //= \[Client.java:12\] \(U\) scoped$
    //= \[Client.java:12\] \(U\) paired$

    //> Sinks.Memory recent ... Trace.message('U', "kept");
    Trace.message('U', "later");
    System.out.println("recent " + recent.events().stream().map(TraceEvent::message).toList());
    //= ^recent \[kept\]$
    //= ^sent U later$
  }
}
