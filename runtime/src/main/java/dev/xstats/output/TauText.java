package dev.xstats.output;

import dev.xstats.model.Metric;
import dev.xstats.profile.RegionName;
import dev.xstats.profile.Samples;
import dev.xstats.profile.ThreadProfile;
import dev.xstats.text.Escapes;
import dev.xstats.text.Messages;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;

/** One thread's profile of one metric, as a TAU file. */
public final class TauText {
  /** The attribute of a file whose times are estimates. */
  public static final String TICK = "XStats tick";

  /** What TAU puts after the name of a function that it has switched off. */
  public static final String THROTTLED = " [THROTTLED]";

  /**
   * What all the files of a dump share.
   *
   * @param isEstimate whether times come from ticks, which give no single call's, and so no
   *     deviation
   * @param throttled the names of the regions that have been switched off
   */
  public record Run(Map<String, String> attributes, boolean isEstimate, Set<String> throttled) {}

  private static final MathContext SIXTEEN_DIGITS = MathContext.DECIMAL64;
  private static final MathContext FOUR_DIGITS = new MathContext(4);
  private static final String ARROW = " => ";

  private final ThreadProfile profile;
  private final Metric metric;
  private final Run run;
  private final Writer out;

  /** A name is in many paths, and is cleaned once. */
  private final Map<String, String> cleanNames = new HashMap<>();

  private TauText(ThreadProfile profile, Metric metric, Run run, Writer out) {
    this.run = run;
    this.profile = profile;
    this.metric = metric;
    this.out = out;
  }

  /**
   * Writes the file.
   *
   * @param probeCost in the metric's readings
   */
  public static void write(
      ThreadProfile profile, Metric metric, Run run, OptionalDouble probeCost, Writer out)
      throws IOException {
    Map<String, String> attributes = new LinkedHashMap<>();
    attributes.put("Metric Name", metric.tauName());
    attributes.putAll(run.attributes());
    profile.threadId().ifPresent(id -> attributes.put("tid", Long.toString(id)));
    attributes.put("Thread Name", profile.name());
    probeCost.ifPresent(
        cost -> attributes.put("XStats probe cost", decimal(cost, metric.decimals(), FOUR_DIGITS)));
    new TauText(profile, metric, run, out).write(attributes);
  }

  private void write(Map<String, String> attributes) throws IOException {
    int[] rows = profile.rows();
    out.write(rows.length + " templated_functions_MULTI_" + metric.tauName() + "\n");
    out.write("# Name Calls Subrs Excl Incl " + (run.isEstimate() ? "" : "SumExclSqr "));
    out.write("ProfileCalls # <metadata>");
    for (Map.Entry<String, String> attribute : attributes.entrySet()) {
      out.write("<attribute><name>" + xml(attribute.getKey()) + "</name>");
      out.write("<value>" + xml(attribute.getValue()) + "</value></attribute>");
    }
    out.write("</metadata>\n");
    for (int row : rows) {
      writeRow(row);
    }
    out.write("0 aggregates\n");
    writeEvents();
  }

  private void writeRow(int row) throws IOException {
    List<RegionName> path = profile.path(row);
    out.write('"');
    for (int i = 0; i < path.size(); i++) {
      out.write(i == 0 ? "" : ARROW);
      out.write(cleanNames.computeIfAbsent(path.get(i).name(), this::regionName));
    }
    out.write("\" " + profile.calls(row) + " " + profile.childCalls(row));
    out.write(" " + amount(profile.exclusive(row, metric)));
    out.write(" " + amount(profile.inclusive(row, metric)));
    if (!run.isEstimate()) {
      out.write(" " + decimal(profile.squares(row, metric), 2 * metric.decimals(), SIXTEEN_DIGITS));
    }
    out.write(path.size() > 1 ? " 0 GROUP=\"TAU_CALLPATH|XSTATS_" : " 0 GROUP=\"XSTATS_");
    RegionName region = path.get(path.size() - 1);
    out.write(region.category());
    out.write(run.throttled().contains(region.name()) ? "|TAU_DISABLE\" \n" : "\" \n");
  }

  private void writeEvents() throws IOException {
    List<Map.Entry<String, Samples>> events = profile.events();
    if (!events.isEmpty()) {
      out.write(events.size() + " userevents\n# eventname numevents max min mean sumsqr\n");
    }
    for (Map.Entry<String, Samples> event : events) {
      Samples samples = event.getValue();
      out.write("\"" + oneLine(event.getKey()) + "\" " + samples.count());
      for (double figure :
          List.of(samples.max(), samples.min(), samples.mean(), samples.squares())) {
        out.write(" " + decimal(figure, 0, SIXTEEN_DIGITS));
      }
      out.write('\n');
    }
  }

  /** The format has no escapes, so whatever would end the line is written as in Java. */
  private static String oneLine(String name) {
    return Escapes.oneLine(Messages.truncate(name));
  }

  /** With an arrow in it, a name would pass for a path. */
  private String regionName(String name) {
    return (name.isBlank() ? "(unnamed)" : oneLine(name).replace("=>", "=" + Escapes.escape('>')))
        + (run.throttled().contains(name) ? THROTTLED : "");
  }

  private static String xml(String text) {
    return oneLine(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&apos;");
  }

  private String amount(double reading) {
    return decimal(reading, metric.decimals(), SIXTEEN_DIGITS);
  }

  /** Near the largest {@code double}, rounding up would give a number that reads as infinite. */
  private static String decimal(double value, int decimals, MathContext digits) {
    BigDecimal exact = new BigDecimal(Math.max(Math.min(value, 1.797E308), -1.797E308));
    BigDecimal rounded = exact.round(digits).scaleByPowerOfTen(-decimals).stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    return Math.abs(exponent) < 16 ? rounded.toPlainString() : rounded.toString();
  }
}
