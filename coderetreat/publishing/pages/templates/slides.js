"use strict";
const byId = (id) => document.getElementById(id);
const slides = [...document.querySelectorAll("section")];
const frames = JSON.parse(byId("frames").textContent);
const FORWARD = ["ArrowRight", "ArrowDown", "PageDown", " ", "Enter"];
const BACK = ["ArrowLeft", "ArrowUp", "PageUp", "Backspace"];
let generation = 0;
let timer = null;

const within = (number) => Math.max(1, Math.min(number, slides.length));
const current = () => within(parseInt(location.hash.slice(1)) || 1);

function show() {
  slides.forEach((slide, place) => (slide.hidden = place + 1 !== current()));
  byId("place").textContent = `${current()} / ${slides.length}`;
  setPlaying(false);
  fit(slides[current() - 1]);
}

// A facilitator's own card may be of any length.
function fit(slide) {
  for (let percent = 100; percent > 10; percent -= 4) {
    slide.style.fontSize = `${percent}%`;
    const content = slide.firstElementChild;
    if (content.offsetHeight <= slide.clientHeight && content.scrollWidth <= content.clientWidth) return;
  }
}

function goToSlide(number) {
  history.replaceState(null, "", `#${within(number)}`);
  show();
}

function goToGeneration(wanted) {
  generation = Math.min(wanted, frames.length - 1);
  const squares = frames[generation].map(([x, y]) => `M${x}.1 ${y}.1h.8v.8h-.8z`);
  byId("board").querySelector(".live").setAttribute("d", squares.join(""));
  const isLast = generation === frames.length - 1;
  byId("generation").textContent = `Generation ${generation}${isLast ? ", the last" : ""}`;
  if (isLast) setPlaying(false);
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(() => goToGeneration(generation + 1), 500) : null;
  byId("play").textContent = playing ? "Pause" : "Play";
}

function pauseAt(wanted) {
  setPlaying(false);
  goToGeneration(wanted);
}

byId("step").onclick = () => pauseAt(generation + 1);
byId("restart").onclick = () => pauseAt(0);
byId("play").onclick = () => setPlaying(!timer);
byId("back").onclick = () => goToSlide(current() - 1);
byId("next").onclick = () => goToSlide(current() + 1);
document.onkeydown = (event) => {
  const pressesAButton = event.target.matches("button") && [" ", "Enter"].includes(event.key);
  if (event.ctrlKey || event.altKey || event.metaKey || pressesAButton) return;
  const button = byId({ s: "step", p: "play", r: "restart" }[event.key.toLowerCase()]);
  if (FORWARD.includes(event.key)) goToSlide(current() + 1);
  else if (BACK.includes(event.key)) goToSlide(current() - 1);
  else if (event.key === "Home") goToSlide(1);
  else if (event.key === "End") goToSlide(slides.length);
  else if (button?.offsetParent) button.click();
  else return;
  event.preventDefault();
};
onhashchange = onresize = show;
goToGeneration(0);
show();
