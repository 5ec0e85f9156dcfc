package dev.xstats.config;

import dev.xstats.model.SettingValue.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** This process's place in a parallel job. */
public record Job(int rank, int size) {
  /** Innermost launcher first: {@code mpirun} inside a Slurm job leaves Slurm's variables set. */
  private static final List<String> RANK_VARIABLES =
      List.of("OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK", "SLURM_PROCID");

  private static final List<String> STEP_VARIABLES =
      List.of("SLURM_STEP_ID", "SLURM_STEPID", "SLURM_STEP_NUM_TASKS", "PMIX_RANK", "PMI_RANK");
  private static final List<String> SIZE_VARIABLES =
      List.of("OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS", "SLURM_NTASKS");

  static Job read(SettingSource source, Map<String, String> variables) {
    // A batch script has Slurm's size and the rank 0, though what it starts itself is alone.
    boolean isInAStep =
        fromLauncher(variables, STEP_VARIABLES) >= 0
            || fromLauncher(variables, List.of("SLURM_PROCID")) > 0;
    Map<String, String> environment = new HashMap<>(variables);
    if (!isInAStep) {
      environment.keySet().removeAll(List.of("SLURM_PROCID", "SLURM_NTASKS"));
    }
    int rank = read(source, Setting.RANK, RANK_VARIABLES, environment, 0);
    // PMIx gives a rank but no size.
    return new Job(rank, read(source, Setting.SIZE, SIZE_VARIABLES, environment, rank + 1));
  }

  private static int read(
      SettingSource source,
      Setting setting,
      List<String> launcherVariables,
      Map<String, String> environment,
      int least) {
    int launched = fromLauncher(environment, launcherVariables);
    int fallback = Math.max(least, launched);
    source.fallBackTo(
        setting, Integer.toString(fallback), launched >= least ? Source.LAUNCHER : Source.DEFAULT);
    return source.get(setting, text -> Values.wholeNumber(text, least), fallback);
  }

  /** The first of the variables that holds a number, or -1. */
  private static int fromLauncher(Map<String, String> environment, List<String> names) {
    for (String name : names) {
      try {
        return Values.wholeNumber(environment.getOrDefault(name, "").strip(), 0);
      } catch (IllegalArgumentException absentOrNotANumber) {
        // Another program's variable is not ours to warn about.
      }
    }
    return -1;
  }
}
