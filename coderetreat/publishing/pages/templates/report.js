// All that is chosen lives in the address, so that Reload and Back show what the pickers say.
const solutions = all("template");
const pickers = all(".pickers select");
const tabs = all("[role=tab]");
const LARGEST = 8;

function chosen() {
  const wanted = (setting("columns") ?? (solutions.length > 1 ? "0.1" : "0")).split(".");
  return pickers.map((_, place) => (/^\d+$/.test(wanted[place]) && solutions[wanted[place]] ? wanted[place] : place ? "" : "0"));
}

function showColumns() {
  const numbers = chosen();
  pickers.forEach((picker, place) => (picker.value = numbers[place]));
  if (byId("columns").dataset.showing === numbers.join()) return;
  byId("columns").dataset.showing = numbers.join();
  const copies = numbers.filter(Boolean).map((number) => solutions[number].content.cloneNode(true));
  byId("columns").replaceChildren(...copies);
  showTalkingPoints();
  showPartings();
}

function showTalkingPoints() {
  const list = byId("talking-points");
  const questions = new Set(all(".column").flatMap((column) => JSON.parse(column.dataset.questions)));
  const shown = questions.size ? [...questions] : JSON.parse(list.dataset.general);
  list.replaceChildren(...shown.map((question) => made("li", { textContent: question })));
}

function currentTab() {
  return tabs.some((tab) => !tab.hidden && tab.dataset.tab === setting("tab")) ? setting("tab") : "code";
}

function showTab() {
  for (const tab of tabs) tab.hidden = tab.dataset.tab === "story" && !all(".strip").length;
  for (const tab of tabs) tab.setAttribute("aria-selected", tab.dataset.tab === currentTab());
  for (const panel of all("[data-panel]")) panel.hidden = panel.dataset.panel !== currentTab();
}

// Each story has its own place. The address lists them in the order of the columns.
const lightsOf = (column) => all(".strip button", column);

function places() {
  const wanted = (setting("run") ?? "").split(".");
  return all(".column").map((column, side) => Math.max(0, Math.min(parseInt(wanted[side]) || 0, lightsOf(column).length - 1)));
}

function showRuns() {
  const runs = places();
  all(".column").forEach((column, side) => {
    all(".step", column).forEach((step, place) => (step.hidden = place !== runs[side]));
    lightsOf(column).forEach((light, place) => light.setAttribute("aria-current", place === runs[side]));
    const light = lightsOf(column)[runs[side]];
    if (light) light.parentNode.scrollTop = light.offsetTop - light.parentNode.clientHeight / 2;
  });
}

function goToRuns(runs) {
  remember({ run: runs.join(".") });
  showRuns();
}

const stepBy = (way) => goToRuns(places().map((run) => Math.max(0, run + way)));

function goToLight(light) {
  const clicked = all(".column").indexOf(light.closest(".column"));
  goToRuns(places().map((run, side) => (side === clicked ? light.dataset.run : run)));
}

function show() {
  const root = document.documentElement;
  root.dataset.theme = setting("theme") ?? "";
  root.style.setProperty("--zoom", 1 + Math.min(number("size"), LARGEST) / 8);
  byId("smaller").disabled = !number("size");
  showColumns();
  showTab();
  showQuestion(currentTab() === "code" ? setting("question") : null);
  showRuns();
  pauseAt(generation);
}

function change(changes, isAPlaceToGoBackTo = false) {
  remember(changes, isAPlaceToGoBackTo);
  show();
}

function isDark() {
  return setting("theme") ? setting("theme") === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

for (const picker of pickers) {
  picker.onchange = () => change({ columns: pickers.map((each) => each.value).join(".") }, true);
}
for (const tab of tabs) tab.onclick = () => change({ tab: tab.dataset.tab }, true);
for (const button of all(".question")) {
  const question = button.dataset.question;
  button.onclick = () => change({ question: setting("question") === question ? null : question });
}
byId("larger").onclick = () => change({ size: Math.min(number("size") + 1, LARGEST) });
byId("smaller").onclick = () => change({ size: number("size") - 1 });
byId("theme").onclick = () => change({ theme: isDark() ? "light" : "dark" });
byId("earlier").onclick = () => stepBy(-1);
byId("later").onclick = () => stepBy(1);
byId("columns").onclick = (event) => {
  const light = event.target.closest("[data-run]");
  const line = event.target.closest("li[data-number]");
  if (light) goToLight(light);
  if (event.target.closest(".fold")) unfold(event.target.closest("section"));
  if (line && !String(getSelection())) toggleMark(line);
};
document.onkeydown = (event) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (way && currentTab() === "story" && !event.altKey && !event.metaKey && !event.target.matches("select")) {
    event.preventDefault();
    stepBy(way);
  }
};
for (const name of ["popstate", "pageshow"]) addEventListener(name, show);
show();
