const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const slides = all("section");
const isSecret = (slide) => slide?.hasAttribute("data-secret");
const sessionOf = (slide) => Number(slide.dataset.session);
const twistOf = (slide) => slides.find((other) => isSecret(other) && sessionOf(other) === sessionOf(slide));
const inTurn = slides.filter((slide) => !isSecret(slide));
const FORWARD = ["ArrowRight", "ArrowDown", "PageDown", " ", "Enter"];
const BACK = ["ArrowLeft", "ArrowUp", "PageUp", "Backspace"];
const BLANK = ["b", "B", "."];
let current = slides[0];

{% include "slides_board.js" %}

{% include "slides_times.js" %}


const isBlank = () => !byId("blank").hidden;
const setBlank = (blank) => (byId("blank").hidden = !blank);

function toggleBlank() {
  setBlank(!isBlank());
  remember();
}

function show(slide) {
  current = slide;
  for (const other of slides) other.hidden = other !== slide;
  byId("place").textContent = isSecret(slide) ? "" : `${inTurn.indexOf(slide) + 1} / ${inTurn.length}`;
  showTimes();
  resetBoard();
  fit();
}

// The lines to type keep their size, however much else there is.
function fit() {
  const content = current.firstElementChild;
  for (let percent = 100; percent > 10; percent -= 4) {
    current.style.fontSize = `${percent}%`;
    if (content.offsetHeight <= current.clientHeight && content.scrollWidth <= content.clientWidth) return;
  }
}

const parentOf = (address) => address.split("/").slice(0, -1).join("/");

function slideAt(address) {
  if (!address) return slides[0];
  return slides.find((slide) => slide.dataset.address === address) ?? slideAt(parentOf(address));
}

// The address holds all that a reload must keep, as in #session-3/break?late=2:25&blank
function remember() {
  const notes = Object.entries(delays).map(([session, minutes]) => `late=${session}:${minutes}`);
  if (isBlank()) notes.push("blank");
  writeAddress(encodeURI(current.dataset.address) + (notes.length ? `?${notes.join("&")}` : ""));
}

function recall() {
  const [address, notes = ""] = location.hash.slice(1).split("?");
  const lost = [...notes.matchAll(/late=(\d+):(-?\d{1,4})/g)];
  delays = Object.fromEntries(lost.map(([, session, minutes]) => [session, Number(minutes)]));
  show(slideAt(new URLSearchParams(`to=${address}`).get("to")));
  setBlank(notes.split("&").includes("blank"));
}

function goTo(slide) {
  if (!slide) return;
  show(slide);
  remember();
}

// Stepping never comes upon a twist. From one, it leads to the retrospective that asks about it.
function goForward() {
  const later = slides.slice(slides.indexOf(current) + 1);
  if (awaitsAStep) pauseAt(generation + 1);
  else if (isSecret(current)) goTo(later[0]);
  else goTo(later.find((slide) => !isSecret(slide)));
}

function goBack() {
  if (isSecret(current)) goTo(slideAt(parentOf(current.dataset.address)));
  else goTo(inTurn[inTurn.indexOf(current) - 1]);
}

function showTheTwist() {
  if (!twistOf(current)) return;
  setBlank(false);
  goTo(twistOf(current));
}

const goToSession = (number) => goTo(slides.find((slide) => slide.dataset.address === `session-${number}`));

function actionOf(key) {
  if (/^[1-9]$/.test(key)) return () => goToSession(key);
  if (["+", "="].includes(key)) return () => moveTheDay(5);
  if (key === "-") return () => moveTheDay(-5);
  if (["t", "T"].includes(key)) return showTheTwist;
  if (BLANK.includes(key) || (isBlank() && key === "Escape")) return toggleBlank;
  if (FORWARD.includes(key)) return isBlank() ? toggleBlank : goForward;
  if (BACK.includes(key)) return isBlank() ? toggleBlank : goBack;
  if (isBlank()) return null;
  if (key === "Home") return () => goTo(slides[0]);
  if (key === "End") return () => goTo(slides.at(-1));
  const button = [...current.querySelectorAll("[data-key]")].find((button) => button.dataset.key === key.toLowerCase());
  return button ? () => button.click() : null;
}

// What this key is on an English keyboard. A Latin letter is left alone: on Dvorak, Y lies where T does.
function byItsPlace({ key, code }) {
  if (/^Key/.test(code)) return /^[a-z]$/i.test(key) ? "" : code.slice(3);
  return { Period: ".", Equal: "+", Minus: "-" }[code] ?? code.replace(/^Digit/, "");
}

document.onkeydown = (event) => {
  const pressesAButton = event.target.matches("button") && [" ", "Enter"].includes(event.key);
  if (event.ctrlKey || event.altKey || event.metaKey || pressesAButton) return;
  const action = actionOf(event.key) ?? actionOf(byItsPlace(event));
  if (!action) return;
  event.preventDefault();
  action();
};
// A button that was clicked lets go of the keyboard, or Space would press it again.
document.onclick = (event) => {
  if (event.detail) event.target.closest("button")?.blur();
};
byId("skip").onclick = () => goTo(slideAt("simple-design"));
byId("back").onclick = goBack;
byId("next").onclick = goForward;
byId("later").onclick = () => moveTheDay(5);
byId("earlier").onclick = () => moveTheDay(-5);
byId("blank").onclick = toggleBlank;
for (const button of all("[data-to]")) button.onclick = () => goToSession(button.dataset.to);
onresize = fit;
onhashchange = recall;
recall();
