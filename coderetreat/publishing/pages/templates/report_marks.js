const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
const setting = (name) => new URLSearchParams(location.hash.slice(1)).get(name);
const number = (name) => Math.max(0, parseInt(setting(name)) || 0);

function remember(changes, isAPlaceToGoBackTo = false) {
  const settings = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value === "") settings.delete(name);
    else settings.set(name, value);
  }
  history[isAPlaceToGoBackTo ? "pushState" : "replaceState"](null, "", `#${settings}`);
}

// Marking lines. A click turns over whatever the model answer's note says of that line.
let asked = null;
const clicks = () => new Set((setting("marks") ?? "").split("_").filter(Boolean));
const linesOf = (column) => all("li[data-number]", column);
const markName = (column, place) => `${column.dataset.solution}.${asked ?? "x"}.${place}`;

function toggleMark(line) {
  const column = line.closest(".column");
  const marks = clicks();
  const name = markName(column, linesOf(column).indexOf(line));
  if (!marks.delete(name)) marks.add(name);
  remember({ marks: [...marks].join("_") });
  showMarks();
}

function showMarks() {
  const marks = clicks();
  for (const column of all(".column")) {
    linesOf(column).forEach((line, place) => {
      const answers = asked !== null && line.dataset.answers.includes(asked);
      line.classList.toggle("marked", answers !== marks.has(markName(column, place)));
    });
  }
}

function showQuestion(question) {
  asked = question;
  for (const button of all(".question")) button.setAttribute("aria-pressed", button.dataset.question === asked);
  for (const answer of all(".answer")) answer.hidden = asked === null || ![asked, "any"].includes(answer.dataset.question);
  showMarks();
  for (const panel of all("section[data-panel=code]")) {
    unfold(panel);
    if (asked !== null) bringIntoView(panel);
  }
}

// Folds no more than it must: nothing, or all but the marks and their headings, or all but the marks.
function bringIntoView(panel) {
  const marked = all(".marked", panel);
  if (!marked.length) return;
  const top = () => marked[0].getBoundingClientRect().top;
  const height = () => marked[marked.length - 1].getBoundingClientRect().bottom - top();
  for (const kept of [[...marked, ...marked.flatMap(headingsOf)], marked]) {
    if (height() > panel.clientHeight) fold(panel, new Set(kept));
  }
  const spare = Math.max(0, panel.clientHeight - height());
  panel.scrollTop += top() - panel.getBoundingClientRect().top - spare / 2;
}

function headingsOf(line) {
  const indent = (each) => Number(each.style.getPropertyValue("--indent"));
  const headings = [];
  for (let above = line, depth = indent(line); above && depth; above = above.previousElementSibling) {
    if (above.textContent.trim() && indent(above) < depth) {
      headings.push(above);
      depth = indent(above);
    }
  }
  return headings;
}

function fold(panel, kept) {
  unfold(panel);
  for (const line of linesOf(panel)) {
    line.hidden = !kept.has(line);
    if (line.hidden && !line.previousElementSibling?.hidden) {
      line.before(made("li", { className: "fold", title: "Show the lines in between" }));
    }
  }
}

function unfold(panel) {
  for (const marker of all(".fold", panel)) marker.remove();
  for (const line of linesOf(panel)) line.hidden = false;
}
