// Stepping through stories. Each column has its own place in its story.
const lightsOf = (column) => all(".strip button", column);
const placeName = (column) => `run${all(".column").indexOf(column)}.${column.dataset.digest}`;
const withinStory = (column, run) => Math.max(0, Math.min(run, lightsOf(column).length - 1));
const runOf = (column) => withinStory(column, number(placeName(column)));

function showRun(column) {
  const run = runOf(column);
  const [step, light] = [all(".step", column)[run], lightsOf(column)[run]];
  if (!step) return;
  if (step.hidden) step.closest("section").scrollTop = 0;
  for (const each of all(".step", column)) each.hidden = each !== step;
  for (const each of lightsOf(column)) each.setAttribute("aria-current", each === light);
  light.parentNode.scrollTop = light.offsetTop - light.parentNode.clientHeight / 2;
}

function goToRuns(columns, wantedOf) {
  remember(Object.fromEntries(columns.map((column) => [placeName(column), withinStory(column, wantedOf(column)) || null])));
  columns.forEach(showRun);
}

const stepBy = (way, columns = all(".column")) => goToRuns(columns, (column) => runOf(column) + way);

byId("earlier").onclick = () => stepBy(-1);
byId("later").onclick = () => stepBy(1);
byId("columns").addEventListener("click", ({ target }) => {
  const column = target.closest(".column");
  if (target.dataset.run) goToRuns([column], () => Number(target.dataset.run));
  if (target.dataset.way) stepBy(Number(target.dataset.way), [column]);
});
document.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!way || currentTab() !== "story" || event.altKey || event.metaKey || event.target.matches("select")) return;
  event.preventDefault();
  stepBy(way, event.target.dataset.way ? [event.target.closest(".column")] : all(".column"));
});
