// Marking lines. A click turns over whatever the model answer's note says of that line.
let asked = null;
const clicks = () => new Set((setting("marks") ?? "").split("_").filter(Boolean));
const linesOf = (column) => all("li[data-number]", column);
// The digest ties a mark to the code, so that a page written again for another pair starts clean.
const markName = (column, place) => `${column.dataset.digest}.${asked ?? "x"}.${place}`;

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
    bringIntoView(panel);
  }
}

// Folds no more than it must. A marked line always keeps the class or function that it is in.
function bringIntoView(panel) {
  const marked = all(".marked", panel);
  if (!marked.length) return;
  const headings = marked.map(headingsOf);
  const first = headings[0].at(-1) ?? marked[0];
  const top = () => first.getBoundingClientRect().top;
  const height = () => marked.at(-1).getBoundingClientRect().bottom - top();
  for (const kept of [headings.flat(), headings.map((chain) => chain.at(-1))]) {
    if (height() > panel.clientHeight) fold(panel, new Set([...marked, ...kept]));
  }
  const spare = Math.max(0, panel.clientHeight - height());
  panel.scrollTop += top() - panel.getBoundingClientRect().top - spare / 2;
}

// The lines that this one is indented under, from the nearest outwards.
function headingsOf(line) {
  const indent = (row) => Number(row.style.getPropertyValue("--indent"));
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
      line.before(made("li", { className: "fold", title: "Show the lines in between (Esc)" }));
    }
  }
}

function unfold(panel) {
  for (const marker of all(".fold", panel)) marker.remove();
  for (const line of linesOf(panel)) line.hidden = false;
}

// From a line, to the one above or below. From the panel itself, to the first line in view.
function moveFocus(from, way) {
  const panel = from.closest("section");
  const lines = linesOf(panel).filter((line) => !line.hidden);
  const isInView = (line) => line.getBoundingClientRect().top >= panel.getBoundingClientRect().top;
  const line = from === panel ? lines.find(isInView) : lines[lines.indexOf(from) + way];
  line?.focus({ preventScroll: true });
  line?.scrollIntoView({ block: "nearest" });
}

byId("columns").addEventListener("click", ({ target }) => {
  const line = target.closest("li[data-number]");
  if (target.closest(".fold")) unfold(target.closest("section"));
  if (line && !String(getSelection())) toggleMark(line);
});
byId("columns").addEventListener("keydown", (event) => {
  const panel = event.target.closest("section");
  if (!panel || !linesOf(panel).length || event.altKey || event.ctrlKey || event.metaKey) return;
  const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (way) moveFocus(event.target, way);
  else if (event.key === "Escape") unfold(panel);
  else if ([" ", "Enter"].includes(event.key) && event.target !== panel) toggleMark(event.target);
  else return;
  event.preventDefault();
});
