// The task profilers: each worker, and the figures of all ranks together.

function tasksSection({ job }) {
  const rows = job?.rows.filter(isOfTasks) ?? [];
  if (rows.length === 0) {
    return null;
  }
  const workers = sortableTable(job.workers, [
    textColumn("Profiler", (worker) => worker.profiler),
    textColumn("Worker", (worker) => worker.thread),
    numberColumn("Rank", (worker) => (job.size > 1 ? worker.rank : null), String),
    numberColumn("Tasks", (worker) => worker.finished),
    numberColumn("Granularity", (worker) => worker.granularity, duration),
    numberColumn(
      "Tasks a second",
      (worker) => worker.throughput,
      (rate) => amount(rate),
    ),
    numberColumn(
      "Busy while profiled",
      (worker) => worker.busy,
      (busy) => percent(busy / 100),
      true,
    ),
    numberColumn("Yields", (worker) => worker.yields),
    numberColumn("Suspensions", (worker) => worker.suspensions),
  ]);
  return section(
    "tasks",
    "Tasks",
    "Granularity is the time in tasks for each that finished.",
    workers,
    heading(
      "All workers",
      "A table that ends in :each is about single tasks. DELAY is their time in the queue.",
    ),
    rowsTable(rows),
  );
}
