package dev.xstats.it.support;

import java.nio.file.Path;

/** A program on H2 that has never heard of XStats. It answers each line of stdin with one line. */
public final class Unaware {
  /** The method that the command {@code work N} calls N times. */
  public static final String STEP = "app.Work.step(int)";

  /** The method of H2 that the command {@code sql N} calls N times. */
  public static final String INSERT = "org.h2.jdbc.JdbcPreparedStatement.executeUpdate()";

  private static final String WORK =
      """
      package app;

      class Work {
        static int step(int n) {
          int sum = 0;
          for (int i = 0; i < n; i++) sum += i;
          return sum;
        }

        /** Woven code comes before the loop, and so moves the call in it. */
        static int position() {
          int at = 0;
          for (int i = 0; i < 1; i++) {
            at = StackWalker.getInstance().walk(s -> s.findFirst()).get().getByteCodeIndex();
          }
          return at;
        }
      }
      """;

  private static final String MAIN =
      """
      package app;

      import java.io.*;
      import java.lang.management.*;
      import java.sql.*;

      public class Main {
        static volatile long wrong;

        public static void main(String[] args) throws Exception {
          var in = new BufferedReader(new InputStreamReader(System.in));
          for (String line; (line = in.readLine()) != null; ) {
            String[] words = (line + " 0").split(" ");
            System.out.println(answer(words[0], Integer.parseInt(words[1])));
          }
        }

        static Object answer(String command, int n) throws Exception {
          switch (command) {
            case "work" -> { for (int i = 0; i < n; i++) wrong += Work.step(100) - 4950; }
            case "sleep" -> Thread.sleep(n);
            case "sql" -> { return sql(n); }
            case "position" -> { return Work.position(); }
            case "usage" -> { return usage(); }
            case "exit" -> { System.err.println("leaving"); System.exit(n); }
            case "load" -> {
              Thread load = new Thread(() -> {
                while (true) {
                  for (int i = 0; i < 1000; i++) wrong += Work.step(100) - 4950;
                  java.util.concurrent.locks.LockSupport.parkNanos(1_000_000);
                }
              });
              load.setDaemon(true);
              load.start();
            }
            default -> {}
          }
          return wrong;
        }

        static String sql(int rows) throws SQLException {
          try (Connection db = DriverManager.getConnection("jdbc:h2:mem:"); Statement s = db.createStatement()) {
            s.execute("create table t(k int primary key, v int, name varchar); create index on t(v)");
            PreparedStatement insert = db.prepareStatement("insert into t values(?1, mod(?1 * 7, 13), 'n' || ?1)");
            for (int k = 0; k < rows; k++) {
              insert.setInt(1, k);
              insert.executeUpdate();
            }
            db.setAutoCommit(false);
            s.execute("delete from t where v = 3");
            db.rollback();
            String error = "none";
            try { s.execute("insert into t values(0, 0, '')"); } catch (SQLException e) { error = e.getSQLState(); }
            ResultSet r = s.executeQuery("select count(*), sum(k * v), max(name), (select count(*) from t a"
                + " join t b on a.k = b.v), (select max(n) from (select count(*) n from t group by v)) from t");
            r.next();
            return error + " " + r.getInt(1) + " " + r.getLong(2) + " " + r.getString(3) + " " + r.getInt(4) + " " + r.getInt(5);
          }
        }

        /** The live heap and metaspace in bytes, and the threads. */
        static String usage() {
          System.gc();
          System.gc();
          long metaspace = ManagementFactory.getMemoryPoolMXBeans().stream()
              .filter(pool -> pool.getName().equals("Metaspace")).findAny().get().getUsage().getUsed();
          return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() + " " + metaspace
              + " " + ManagementFactory.getThreadMXBean().getThreadCount();
        }
      }
      """;

  private Unaware() {}

  /** Compiles {@code app.Main} in a folder, and returns its class path. */
  public static String compileIn(Path folder) {
    Project project = new Project(folder);
    project.write("src/app/Work.java", WORK).write("src/app/Main.java", MAIN);
    project.javac("-proc:none").quietOut();
    return Built.path(folder.resolve("out"), Built.jarOf("org.h2.Driver"));
  }
}
