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

function showRun() {
  for (const strip of all(".strip")) {
    const run = Math.min(number("run"), strip.children.length - 1);
    all(".step", strip.parentNode).forEach((step, place) => (step.hidden = place !== run));
    [...strip.children].forEach((light, place) => light.setAttribute("aria-current", place === run));
    strip.scrollTop = strip.children[run].offsetTop - strip.clientHeight / 2;
  }
}

function goToRun(run) {
  const last = Math.max(0, ...all(".strip").map((strip) => strip.children.length - 1));
  remember({ run: Math.max(0, Math.min(run, last)) });
  showRun();
}

function show() {
  const root = document.documentElement;
  root.dataset.theme = setting("theme") ?? "";
  root.style.setProperty("--zoom", 1 + Math.min(number("size"), LARGEST) / 8);
  byId("smaller").disabled = !number("size");
  showColumns();
  showTab();
  showQuestion(currentTab() === "code" ? setting("question") : null);
  showRun();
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
byId("earlier").onclick = () => goToRun(number("run") - 1);
byId("later").onclick = () => goToRun(number("run") + 1);
byId("columns").onclick = (event) => {
  const light = event.target.closest("[data-run]");
  const line = event.target.closest("li[data-number]");
  if (light) goToRun(Number(light.dataset.run));
  if (event.target.closest(".fold")) unfold(event.target.closest("section"));
  if (line && !String(getSelection())) toggleMark(line);
};
document.onkeydown = (event) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (way && currentTab() === "story" && !event.altKey && !event.metaKey && !event.target.matches("select")) {
    event.preventDefault();
    goToRun(number("run") + way);
  }
};
for (const name of ["popstate", "pageshow"]) addEventListener(name, show);
show();
