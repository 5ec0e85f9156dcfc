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
    el("a.muted", { href: "#notes" }, plural(notes.count, "note")),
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
