import dev.xstats.*;
import java.nio.file.*;
import java.util.Map;

class Main {
  @dev.xstats.annotations.Profiled
  static void work() {}

  public static void main(String[] args) throws Exception {
    work();
    //> try (Registration recording
    work();
    System.out.println(Files.readString(Path.of("out/profile.0.0.0")));
    //= ^"Main.work\(\)" 1 0
  }
}
