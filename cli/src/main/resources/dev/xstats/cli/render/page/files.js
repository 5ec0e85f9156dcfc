// What was read, what could not be, and what the page leaves out.

function messageList({ count, first }) {
  const list = el("ul");
  const pages = pager(list, 10, (message) => el("li", {}, message));
  pages.show(count > first.length ? [...first, `and ${whole(count - first.length)} more`] : first);
  return [list, pages.more];
}

function titleBlock({ source, job, timeline, filesRead, notes }) {
  const nanos = job?.runNanos ?? timeline?.length;
  const facts = [
    job && source,
    job && plural(job.size, "rank"),
    nanos != null && duration(Number(nanos)),
    ...Object.entries(filesRead).map(([kind, count]) => plural(count, kind)),
  ];
  const title = job?.program || source;
  document.title = `${title}: XStats report`;
  const link = notes.count > 0 && [
    " · ",
    sectionLink("notes", plural(notes.count, "note"), ".muted"),
  ];
  return [el("h1", {}, title), el("p.hint", {}, facts.filter(Boolean).join(" · "), link)];
}

function unreadableSection({ unreadable }) {
  const hint = "The page was made without these files.";
  return (
    unreadable.count > 0 &&
    Object.assign(section("unreadable", "Unreadable", hint, messageList(unreadable)), {
      className: "alert",
    })
  );
}

/** By section, its title and what a run needs to have it. */
const NEEDS = {
  threads: ["Threads", "a timeline: set XSTATS_TIMELINEFILE"],
  messages: ["Messages", "a timeline with Timeline.send and Timeline.receive"],
  stalls: ["Stalls", "a timeline, or an XSTATS_STATSFILE that ends in .jsonl"],
  spans: ["Spans", "a timeline with regions, tasks or timers"],
  rows: ["Rows", "a table, and an XSTATS_STATSFILE that ends in .json"],
  percentiles: ["Percentiles", "values in a row with percentiles = true, or messages"],
  imbalance: ["Imbalance", "figures from more than one rank"],
  profile: ["Profile", "regions, and XSTATS_PROFILEDIR"],
  lines: ["Source lines", "events of rows in an XSTATS_TRACEFILE"],
  tasks: ["Tasks", "a TaskProfiler that was started, and an XSTATS_STATSFILE that ends in .json"],
};

function missingSection(sections) {
  const missing = Object.entries(NEEDS).filter(([id]) => !sections.some((each) => each.id === id));
  const item = ([id, [title, need]]) =>
    el("li", { id }, el("strong", {}, title), ` needs ${need}.`);
  return missing.length > 0
    ? [section("missing", "Not in this run", null, el("ul", {}, missing.map(item)))]
    : [];
}

function notesSection({ notes, passedOver }) {
  const others = passedOver.count > 0 && [
    ...heading("Passed over", "These are not a run's JSON reports, traces, profiles or timelines."),
    ...messageList(passedOver),
  ];
  return (
    notes.count + passedOver.count > 0 &&
    section("notes", "Notes", null, notes.count > 0 && messageList(notes), others)
  );
}
