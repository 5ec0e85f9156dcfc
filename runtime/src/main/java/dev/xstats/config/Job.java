package dev.xstats.config;

import java.util.List;
import java.util.Map;

/** This process's place in a parallel job. */
public record Job(int rank, int size) {
  /** Innermost launcher first: {@code mpirun} inside a Slurm job leaves Slurm's variables set. */
  private static final List<String> RANK_VARIABLES =
      List.of("OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK", "SLURM_PROCID");

  private static final List<String> SIZE_VARIABLES =
      List.of("OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS", "SLURM_NTASKS");

  static Job read(SettingSource source, Map<String, String> environment) {
    int rank =
        source.get(
            Setting.RANK,
            text -> Values.wholeNumber(text, 0),
            fromLauncher(environment, RANK_VARIABLES, 0));
    // PMIx gives a rank but no size.
    int launcherSize = Math.max(rank + 1, fromLauncher(environment, SIZE_VARIABLES, 1));
    return new Job(
        rank, source.get(Setting.SIZE, text -> Values.wholeNumber(text, rank + 1), launcherSize));
  }

  private static int fromLauncher(Map<String, String> environment, List<String> names, int least) {
    for (String name : names) {
      try {
        return Values.wholeNumber(environment.getOrDefault(name, "").strip(), least);
      } catch (IllegalArgumentException absentOrNotANumber) {
        // Another program's variable is not ours to warn about.
      }
    }
    return least;
  }
}
