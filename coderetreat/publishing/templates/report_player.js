// Playing the frames that each solution computed.
const framesOf = JSON.parse(byId("frames").textContent);
const lastGeneration = Number(byId("scrub").max);
const SHAPES = {
  square: "m.08 .08h.84v.84h-.84z",
  ring: "m.1 .5a.4 .4 0 0 0 .8 0a.4 .4 0 0 0 -.8 0",
  cross: "m.2 .2l.6 .6m0 -.6l-.6 .6",
};
let generation = 0;
let timer = null;

function draw(board) {
  const frames = framesOf[board.closest(".column").dataset.solution];
  const fates = [...frames[Math.min(generation, frames.length - 1)]];
  const width = Number(board.dataset.width);
  for (const path of all("[data-fate]", board)) {
    const drawn = (place) => `M${place % width} ${Math.floor(place / width)}${SHAPES[path.dataset.shape]}`;
    path.setAttribute("d", fates.map((fate, place) => (fate === path.dataset.fate ? drawn(place) : "")).join(""));
  }
  board.classList.toggle("ended", generation >= frames.length);
}

function goTo(wanted) {
  generation = byId("scrub").value = Math.min(wanted, lastGeneration);
  const isLast = generation === lastGeneration;
  byId("generation").textContent = `Generation ${generation}${isLast ? ", the last" : ""}`;
  byId("step").setAttribute("aria-disabled", isLast);
  if (isLast) setPlaying(false);
  all(".board").forEach(draw);
}

function setPlaying(playing) {
  clearInterval(timer);
  if (playing && generation === lastGeneration) goTo(0);
  timer = playing ? setInterval(() => goTo(generation + 1), 200) : null;
  byId("play").textContent = playing ? "Pause" : "Play";
}

function pauseAt(wanted) {
  setPlaying(false);
  goTo(wanted);
}

function showPartings() {
  const partings = [...new Set(all(".column").map((column) => Number(column.dataset.partsAt)).filter(Boolean))];
  const tick = (at) => made("span", { className: "tick", style: `left: ${(100 * at) / lastGeneration}%` });
  const jump = (at) => made("button", { type: "button", textContent: `Jump to ${at}, where they part`, onclick: () => pauseAt(at) });
  byId("partings").replaceChildren(...partings.map(tick));
  byId("jumps").replaceChildren(...partings.map(jump));
}

byId("play").onclick = () => setPlaying(!timer);
byId("step").onclick = () => pauseAt(generation + 1);
byId("restart").onclick = () => pauseAt(0);
byId("scrub").oninput = (event) => pauseAt(Number(event.target.value));
