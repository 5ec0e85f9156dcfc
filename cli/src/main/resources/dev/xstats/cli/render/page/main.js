// Unpacks the run's data, and puts together the sections that it has something for.

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).json();
}

startTheme();
const run = await unpack(document.getElementById("data").textContent);
const sections = [
  unreadableSection,
  comparisonSection,
  threadsSection,
  rowsSection,
  percentilesSection,
  imbalanceSection,
  profileSection,
  linesSection,
  tasksSection,
  notesSection,
]
  .flatMap((make) => make(run))
  .filter(Boolean);
sections.push(...missingSection(sections));
const main = document.querySelector("main");
main.append(...titleBlock(run), ...sections);
document
  .querySelector("nav")
  .append(...sections.map((each) => sectionLink(each.id, each.firstChild.textContent)));
dispatchEvent(new Event("pagebuilt"));
history.scrollRestoration = "manual";
addEventListener("popstate", applyAddress);
applyAddress();
main.ariaBusy = false;
