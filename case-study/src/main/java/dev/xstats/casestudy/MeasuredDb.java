package dev.xstats.casestudy;

import java.io.Closeable;
import java.io.IOException;
import org.iq80.leveldb.DB;
import org.jspecify.annotations.Nullable;

/** Wraps LevelDB's API, and records each call in the table {@link Db}. */
final class MeasuredDb implements Closeable {
  private final DB db;

  MeasuredDb(DB db) {
    this.db = db;
  }

  void put(byte[] key, byte[] value) {
    long start = DbStats.startPut();
    db.put(key, value);
    DbStats.stopPut(start);
    DbStats.recordPutSize(key.length + value.length);
  }

  byte @Nullable [] get(byte[] key) {
    long start = DbStats.startGet();
    byte[] value = db.get(key);
    DbStats.stopGet(start);
    if (value == null) {
      DbStats.countMiss();
    }
    return value;
  }

  @Override
  public void close() throws IOException {
    db.close();
  }
}
