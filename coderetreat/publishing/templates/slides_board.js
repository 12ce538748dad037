// The boards of the lessons. Each slide has its own, and they all play the same frames.
const frames = JSON.parse(byId("frames").textContent);
const LAST = frames.length - 2; // One more is kept, to answer a click on this one.
let generation = 0;
let timer = null;
let awaitsAStep = false; // A cell was marked by hand, so the next key shows what becomes of it.

const onTheSlide = (selector) => current.querySelector(selector);

function resetBoard() {
  setPlaying(false);
  const board = onTheSlide(".board");
  awaitsAStep = false;
  if (!board) return;
  mark(JSON.parse(board.dataset.cell));
  goToGeneration(Number(board.dataset.generation));
  onTheSlide(".lesson").hidden = false;
  onTheSlide("h1").textContent = board.dataset.title;
  board.classList.toggle("counting", board.hasAttribute("data-counting"));
  setPlaying(board.hasAttribute("data-playing"));
}

// A lesson is true of one cell in one generation only.
function leaveTheLesson() {
  const board = onTheSlide(".board");
  board.classList.remove("counting");
  if (board.hasAttribute("data-playing")) return;
  onTheSlide(".lesson").hidden = true;
  onTheSlide("h1").textContent = "What happens next?";
}

function mark(cell) {
  const marker = onTheSlide(".marker");
  marker.style.display = cell ? "" : "none";
  if (cell) marker.setAttribute("transform", `translate(${cell.join(" ")})`);
}

function goToGeneration(wanted) {
  const farthest = awaitsAStep || generation > LAST ? LAST + 1 : LAST;
  generation = Math.min(wanted, farthest);
  const squares = frames[generation].map(([x, y]) => `M${x} ${y}m.1 .1h.8v.8h-.8z`);
  onTheSlide(".live").setAttribute("d", squares.join(""));
  const isLast = generation >= LAST;
  onTheSlide(".generation").textContent = `Generation ${generation}${isLast ? ", the last shown" : ""}`;
  leaveTheLesson();
  awaitsAStep = false;
  if (isLast) setPlaying(false);
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(() => goToGeneration(generation + 1), 500) : null;
  const button = onTheSlide("[data-key=p]");
  if (button) button.textContent = playing ? "Pause" : "Play";
}

function pauseAt(wanted) {
  setPlaying(false);
  goToGeneration(wanted);
}

function markWhereClicked(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(event.currentTarget.getScreenCTM().inverse());
  pauseAt(generation);
  if (generation > LAST) return mark(null);
  mark([Math.floor(x), Math.floor(y)]);
  event.currentTarget.classList.add("counting");
  awaitsAStep = true;
}

for (const board of all(".board")) board.onclick = markWhereClicked;
for (const button of all("[data-key=s]")) button.onclick = () => pauseAt(generation + 1);
for (const button of all("[data-key=p]")) button.onclick = () => setPlaying(!timer);
for (const button of all("[data-key=r]")) button.onclick = resetBoard;
