// Stepping through stories. One is open, at the full width. The others are parked, and keep their places.
const lightsOf = (column) => all(".strip button", column);
const nameOf = (column) => `${all(".column").indexOf(column)}.${column.dataset.digest}`;
const withinStory = (column, run) => Math.max(0, Math.min(run, lightsOf(column).length - 1));
const runOf = (column) => withinStory(column, number(`run${nameOf(column)}`));
const stories = () => all(".column").filter((column) => lightsOf(column).length);
const openStory = () => stories().find((column) => nameOf(column) === setting("open")) ?? stories()[0];

function showStories() {
  for (const column of all(".column")) column.classList.toggle("parked", column !== openStory());
  stories().forEach(showRun);
}

function showRun(column) {
  const [run, isOpen] = [runOf(column), column === openStory()];
  const [step, light] = [all(".step", column)[run], lightsOf(column)[run]];
  for (const other of all(".step", column)) other.hidden = !isOpen || other !== step;
  for (const other of lightsOf(column)) other.setAttribute("aria-current", other === light);
  column.querySelector(".opener").setAttribute("aria-pressed", isOpen);
  light.parentNode.scrollTop = light.offsetTop - (light.parentNode.clientHeight - light.offsetHeight) / 2;
  step.querySelector(".told").scrollTop = 0;
  all(".so-far", step).forEach(scrollToTheWork);
}

// Centres the lines that are being worked on. If they do not all fit, the first is near the top.
function scrollToTheWork(pane) {
  const lines = all(".in-view", pane).map((line) => line.getBoundingClientRect());
  if (!lines.length) return;
  const spare = pane.clientHeight - (lines.at(-1).bottom - lines[0].top);
  pane.scrollTop += lines[0].top - pane.getBoundingClientRect().top - (spare > 0 ? spare / 2 : pane.clientHeight / 4);
}

function goToRun(column, run) {
  remember({ open: nameOf(column), [`run${nameOf(column)}`]: withinStory(column, run) || null });
  showStories();
}

byId("columns").addEventListener("click", ({ target }) => {
  const column = target.closest(".column");
  if (target.dataset.run) goToRun(column, Number(target.dataset.run));
  if (target.dataset.way) goToRun(column, runOf(column) + Number(target.dataset.way));
});
document.addEventListener("keydown", (event) => {
  const way = WAYS[event.key];
  const isAShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (!way || currentTab() !== "story" || !openStory() || isAShortcut) return;
  event.preventDefault();
  const panes = all(".step:not([hidden]) :is(.told, .so-far)", openStory());
  if (event.key.startsWith("Page") && scrolled(way > 0 ? panes : panes.slice(0, 1), way)) return;
  goToRun(openStory(), runOf(openStory()) + way);
});
