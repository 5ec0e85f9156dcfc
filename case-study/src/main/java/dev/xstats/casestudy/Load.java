package dev.xstats.casestudy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.iq80.leveldb.Options;
import org.iq80.leveldb.impl.Iq80DBFactory;

/** Puts random keys into a new database as fast as it takes them, and reads a few back. */
public final class Load {
  private static final int KEY_BYTES = 16;
  private static final int VALUE_BYTES = 100;
  private static final int PUTS_A_GET = 1000;

  private Load() {}

  /** Takes the number of puts (1,500,000) and the KiB of the write buffer (LevelDB's 4,096). */
  public static void main(String[] args) throws IOException {
    int puts = args.length > 0 ? Integer.parseInt(args[0]) : 1_500_000;
    Options options = new Options();
    if (args.length > 1) {
      options.writeBufferSize(Math.multiplyExact(Integer.parseInt(args[1]), 1024));
    }
    File folder = Files.createTempDirectory("xstats-leveldb").toFile();
    try (MeasuredDb db = new MeasuredDb(Iq80DBFactory.factory.open(folder, options))) {
      drive(db, puts);
    } finally {
      Iq80DBFactory.factory.destroy(folder, options);
    }
  }

  private static void drive(MeasuredDb db, int puts) {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 1; i <= puts; i++) {
      byte[] key = bytes(random, KEY_BYTES);
      byte[] value = bytes(random, VALUE_BYTES);
      db.put(key, value);
      if (i % PUTS_A_GET == 0 && !Arrays.equals(db.get(key), value)) {
        throw new IllegalStateException("put " + i + " was not read back");
      }
    }
  }

  private static byte[] bytes(SplittableRandom random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }
}
