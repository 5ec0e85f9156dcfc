//+ -Dxstats.profiledir=out
import dev.xstats.*;
import dev.xstats.annotations.*;
import java.nio.file.*;

class Main {
  //> @Profiled void solve ... ; ... ; ... void parse() {}

  //> static final Region PACK

  public static void main(String[] args) throws Exception {
    Main main = new Main();
    main.solve(1);
    main.await();
    main.new Parser().parse();
    //= ^"Main.solve\(int\) ?" 1 0
    //= ^"barrier ?" 1 0
    //= ^"Main.Parser.parse\(\) ?" 1 0

    int bytes = 512;
    //> try (var in = PACK.enter())
    //= ^"pack ?" 2 0
    //= ^"message size" 1 512 512 512

    XStats.dump();
    System.out.println(Files.readString(Path.of("out/profile.0.0.0")));
  }
}
