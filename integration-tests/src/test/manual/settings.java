import dev.xstats.XStats;
import java.nio.file.*;

class Main {
  public static void main(String[] args) throws Exception {
    int eagerLimit = 4096;
    //> XStats.reportSetting
    XStats.dump(Path.of("stats.json"));
    System.out.println(Files.readString(Path.of("stats.json")).replaceAll("\\s+", " "));
    //= "Eager limit"[^}]*4096
  }
}
