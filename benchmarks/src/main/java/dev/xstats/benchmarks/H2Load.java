package dev.xstats.benchmarks;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** One round of work on an in-memory H2: prepared inserts, then point reads, then range sums. */
final class H2Load {
  static final int ROWS = 20_000;
  private static final int RANGES = 2_000;
  private static final int RANGE_ROWS = 100;

  /** Shares no factor with {@link #ROWS}, so that the reads visit every row, in no order. */
  private static final int STRIDE = 7919;

  private H2Load() {}

  /** Runs a round on a new database, and checks what it returns. */
  static void run(Driver h2) throws SQLException {
    try (Connection db = h2.connect("jdbc:h2:mem:", new Properties());
        Statement statement = db.createStatement()) {
      statement.execute("create table item(id int primary key, name varchar, amount bigint)");
      try (PreparedStatement insert = db.prepareStatement("insert into item values(?, ?, ?)")) {
        for (int id = 0; id < ROWS; id++) {
          insert.setInt(1, id);
          insert.setString(2, "item " + id);
          insert.setLong(3, 3L * id);
          insert.executeUpdate();
        }
      }
      try (PreparedStatement read = db.prepareStatement("select amount from item where id = ?")) {
        for (int i = 0; i < ROWS; i++) {
          int id = i * STRIDE % ROWS;
          read.setInt(1, id);
          expect(read, 3L * id);
        }
      }
      try (PreparedStatement sum =
          db.prepareStatement("select sum(amount) from item where id between ? and ?")) {
        for (int i = 0; i < RANGES; i++) {
          int first = i * STRIDE % (ROWS - RANGE_ROWS);
          int last = first + RANGE_ROWS - 1;
          sum.setInt(1, first);
          sum.setInt(2, last);
          expect(sum, 3L * (first + last) * RANGE_ROWS / 2);
        }
      }
    }
  }

  private static void expect(PreparedStatement query, long expected) throws SQLException {
    try (ResultSet result = query.executeQuery()) {
      if (!result.next() || result.getLong(1) != expected) {
        throw new IllegalStateException("H2 did not return " + expected);
      }
    }
  }
}
