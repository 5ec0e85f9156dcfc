package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.xstats.it.programs.Owner;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class SecretsIT {
  @Test
  void noOutputHoldsASecretArgumentOrSetting(@TempDir Path folder) throws IOException {
    Command command =
        new Command(
            folder,
            List.of(Built.jdk("java"), "-cp", Built.path(Built.TEST_CLASSES, Built.LIBRARIES)),
            List.of(Owner.class.getName(), "secrets", "--db.password=HIDDEN and HIDDEN"),
            List.of("--token", "HIDDEN", "--keys=1000"));
    Outcome outcome =
        FileOwnershipIT.withEveryOutput(command).env("XSTATS_PRINTENV", "yes").run().succeeded();
    assertThat(outcome.err()).contains("API token = *** (program)");
    assertThat(outcome.err()).doesNotContain("HIDDEN");
    for (String name : FileOwnershipIT.FILES) {
      String text = Files.readString(folder.resolve("o/" + name), ISO_8859_1);
      assertWithMessage(name).that(text).doesNotContain("HIDDEN");
    }
    assertThat(Files.readString(folder.resolve("o/s.json")))
        .contains("secrets --db.password=*** --token *** --keys=1000");
  }
}
