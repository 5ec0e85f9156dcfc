package dev.xstats.cli.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.cli.model.RunFindings;
import dev.xstats.host.ThisProcess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a run's page: one HTML file that holds its styles, its scripts and its data.
 *
 * <p>The data is JSON, gzipped and in Base64, so no text of the run is ever parsed as HTML. The
 * scripts put it into the document as text nodes, and the page's policy allows no other script and
 * no request.
 */
public final class Page {
  private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/";

  /** The page's scripts, which are joined in this order and share one scope. */
  private static final List<String> SCRIPTS =
      List.of(
          "dom",
          "tip",
          "address",
          "format",
          "theme",
          "canvas",
          "table",
          "plot",
          "rows",
          "percentiles",
          "imbalance",
          "flame",
          "lines",
          "tasks",
          "activity",
          "lanes",
          "bands",
          "zoom",
          "threads",
          "history",
          "stalls",
          "messages",
          "compare",
          "files",
          "main");

  private static final List<String> STYLES = List.of("theme", "layout", "charts");
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

  private Page() {}

  /** Writes the page of a run, with a comparison if there is an {@code old} one. */
  public static void write(RunFindings run, @Nullable RunFindings old, Writer out)
      throws IOException {
    String library = resource(D3 + "dist/d3.min.js");
    String script = joined(SCRIPTS, ".js");
    Map<String, String> slots =
        Map.of(
            "hashes",
            hash(library) + " " + hash(script),
            "style",
            joined(STYLES, ".css"),
            "licence",
            resource(D3 + "LICENSE") + resource("page/d3-modules.txt"),
            "library",
            library,
            "script",
            script,
            "data",
            packed(PageData.of(run, old)),
            "version",
            ThisProcess.LIBRARY_VERSION);
    out.write(
        SLOT.matcher(resource("page/page.html"))
            .replaceAll(
                slot ->
                    Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1))))));
  }

  private static String packed(Object data) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Writer json = new OutputStreamWriter(new GZIPOutputStream(bytes), UTF_8)) {
      JsonTree.write(data, json);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  private static String joined(List<String> names, String extension) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String name : names) {
      text.append(resource("page/" + name + extension));
    }
    return text.toString();
  }

  /**
   * Reads a resource with LF line ends, since a browser hashes a script after it has turned CRLF
   * into LF.
   */
  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  private static String hash(String script) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8));
      return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }
}
