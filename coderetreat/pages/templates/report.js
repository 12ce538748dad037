"use strict";
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const films = JSON.parse(byId("films").textContent);
const columns = all(".column");
const pickers = all(".pickers select");
const darkScreen = matchMedia("(prefers-color-scheme: dark)");
const lastGeneration = Number(byId("scrub").max);
let generation = 0;
let timer = null;

function showChosen(event) {
  for (const other of pickers) {
    // A solution can stand in one place only, so choosing it again swaps the two.
    const clashes = event && other !== event.target && other.value && other.value === event.target.value;
    if (clashes) other.value = event.target.dataset.was;
  }
  const chosen = pickers.filter((picker) => picker.value).map((picker) => columns[picker.value]);
  for (const picker of pickers) picker.dataset.was = picker.value;
  for (const column of columns) column.hidden = !chosen.includes(column);
  byId("columns").append(...chosen);
}

function draw(column) {
  const canvas = column.querySelector("canvas");
  if (!canvas) return;
  const frames = films[column.dataset.number];
  const frame = frames[Math.min(generation, frames.length - 1)];
  const width = Number(canvas.dataset.width);
  const size = canvas.width / width;
  const colours = all(".swatch").map((swatch) => getComputedStyle(swatch).backgroundColor);
  const pen = canvas.getContext("2d");
  pen.clearRect(0, 0, canvas.width, canvas.height);
  [...frame].forEach((fate, index) => {
    pen.fillStyle = colours[fate];
    pen.fillRect((index % width) * size + 1, Math.floor(index / width) * size + 1, size - 2, size - 2);
  });
  canvas.classList.toggle("ended", generation >= frames.length);
}

function goTo(wanted) {
  generation = wanted % (lastGeneration + 1);
  byId("generation").value = byId("scrub").value = generation;
  columns.forEach(draw);
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(() => goTo(generation + 1), 200) : null;
  byId("play").textContent = playing ? "Pause" : "Play";
}

function pauseAt(wanted) {
  setPlaying(false);
  goTo(wanted);
}

// The question is put to every column, so that the answers can be compared.
function ask(button) {
  const question = button.ariaPressed === "true" ? null : button.dataset.question;
  for (const each of all(".pointer")) each.ariaPressed = each.dataset.question === question;
  for (const answer of all(".answer")) answer.hidden = answer.dataset.question !== question;
  for (const line of all(".source li")) line.classList.toggle("lit", line.dataset.answers.includes(question));
  button.closest(".column").querySelector(".lit")?.scrollIntoView();
}

function switchTheme() {
  const root = document.documentElement.style;
  const isDark = root.colorScheme ? root.colorScheme === "dark" : darkScreen.matches;
  root.colorScheme = isDark ? "light" : "dark";
  goTo(generation);
}

byId("play").onclick = () => setPlaying(!timer);
byId("step").onclick = () => pauseAt(generation + 1);
byId("restart").onclick = () => pauseAt(0);
byId("scrub").oninput = (event) => pauseAt(Number(event.target.value));
byId("theme").onclick = switchTheme;
darkScreen.onchange = () => goTo(generation);
for (const picker of pickers) picker.onchange = showChosen;
for (const button of all(".pointer")) button.onclick = () => ask(button);
showChosen();
goTo(0);
