package dev.xstats.it.support;

import static com.google.common.truth.Truth.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The manual's schema of the JSON report. */
public final class ReportSchema {
  private static final String TEXT = new Project(Built.ROOT).read("docs/report.schema.json");
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(TEXT);

  private ReportSchema() {}

  /** What the schema finds wrong with a report. */
  public static List<String> faultsOf(String report) {
    return SCHEMA.validate(report, InputFormat.JSON).stream().map(Object::toString).toList();
  }

  /** Checks that a report is valid and has no member that the schema leaves out, and parses it. */
  public static JsonNode check(String report) {
    assertThat(faultsOf(report)).isEmpty();
    JsonNode tree = JsonMapper.shared().readTree(report);
    requireDescribed(tree);
    return tree;
  }

  private static void requireDescribed(JsonNode node) {
    if (node.isArray()) {
      node.forEach(ReportSchema::requireDescribed);
    }
    node.forEachEntry(
        (name, member) -> {
          assertThat(TEXT).contains('"' + name + "\": {");
          if (!name.equals("tags") && !name.equals("categories")) {
            requireDescribed(member);
          }
        });
  }
}
