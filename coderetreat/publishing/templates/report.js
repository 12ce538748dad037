// The columns, the tabs and the look of the page.
const solutions = all("template");
const pickers = all(".pickers select");
const tabs = all("[role=tab]");
const LARGEST = 8;

function chosen() {
  const wanted = (setting("columns") ?? (hasATwist ? "0.1.2" : "0.1")).split(".");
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

// Columns that had the same session share one list of questions.
function showTalkingPoints() {
  const points = byId("talking-points");
  const owners = new Map();
  for (const column of all(".column").filter((column) => column.dataset.questions !== "[]")) {
    const { questions } = column.dataset;
    owners.set(questions, new Set(owners.get(questions)).add(column.querySelector("h2").textContent));
  }
  if (!owners.size) owners.set(points.dataset.general, ["everyone"]);
  points.replaceChildren(...[...owners].map(([questions, names]) => questionsFor([...names], JSON.parse(questions))));
}

function questionsFor(names, questions) {
  const [group, list] = [made("div"), made("ul")];
  list.append(...questions.map((question) => made("li", { textContent: question, dir: "auto" })));
  const heading = made("h3", { textContent: "Questions for " });
  names.forEach((name, place) => heading.append(place ? " and " : "", made("bdi", { textContent: name })));
  group.append(heading, list);
  return group;
}

function currentTab() {
  if (tabs.some((tab) => !tab.hidden && tab.dataset.tab === setting("tab"))) return setting("tab");
  return hasATwist ? "twist" : "code";
}

function showTab() {
  // Whoever asked for the Story tab stays on it: the other tabs show the finished answer.
  const offersStories = all(".strip").length > 0 || setting("tab") === "story";
  for (const tab of tabs) tab.hidden = tab.dataset.tab === "story" && !offersStories;
  byId("columns").dataset.showingTab = currentTab();
  for (const tab of tabs) tab.setAttribute("aria-selected", tab.dataset.tab === currentTab());
  for (const panel of all("[data-panel]")) panel.hidden = panel.dataset.panel !== currentTab();
  byId("player").hidden ||= !all(".board").length;
}

function show() {
  const root = document.documentElement;
  root.dataset.theme = setting("theme") ?? "";
  root.style.setProperty("--zoom", 1 + Math.min(number("size"), LARGEST) / 8);
  byId("smaller").disabled = !number("size");
  showColumns();
  showTab();
  showDiffs();
  showQuestion(currentTab() === "code" ? setting("question") : null);
  showStories();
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
  picker.onchange = () => {
    picker.blur();
    change({ columns: pickers.map((other) => other.value).join(".") }, true);
  };
  // A clicker's keys must never swap a solution, which could show an answer too early.
  picker.onkeydown = (event) => WAYS[event.key] && event.preventDefault();
}
// A button that was clicked lets go of the keyboard, or Space would press it again.
document.addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
for (const tab of tabs) tab.onclick = () => change({ tab: tab.dataset.tab }, true);
for (const button of all(".question")) {
  const question = button.dataset.question;
  button.onclick = () => change({ question: setting("question") === question ? null : question });
}
byId("larger").onclick = () => change({ size: Math.min(number("size") + 1, LARGEST) });
byId("smaller").onclick = () => change({ size: number("size") - 1 });
byId("theme").onclick = () => change({ theme: isDark() ? "light" : "dark" });
addEventListener("popstate", () => {
  followTheAddress();
  show();
});
addEventListener("pageshow", show);
show();
