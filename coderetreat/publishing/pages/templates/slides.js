const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const slides = all("section");
const FORWARD = ["ArrowRight", "ArrowDown", "PageDown", " ", "Enter"];
const BACK = ["ArrowLeft", "ArrowUp", "PageUp", "Backspace"];
const BLANK = ["b", "B", "."];
let current = 1;

{% include "slides_board.js" %}

function show(number) {
  current = Math.max(1, Math.min(number, slides.length));
  slides.forEach((slide, place) => (slide.hidden = place + 1 !== current));
  byId("place").textContent = `${current} / ${slides.length}`;
  resetBoard();
  fit();
}

// A facilitator's own card may be of any length. The lines to type keep their size regardless.
function fit() {
  const slide = slides[current - 1];
  const content = slide.firstElementChild;
  for (let percent = 100; percent > 10; percent -= 4) {
    slide.style.fontSize = `${percent}%`;
    if (content.offsetHeight <= slide.clientHeight && content.scrollWidth <= content.clientWidth) return;
  }
}

function goToSlide(number) {
  show(number);
  writeAddress(current);
}

const goToSession = (number) => byId(`session-${number}`) && goToSlide(slides.indexOf(byId(`session-${number}`)) + 1);
const goForward = () => (awaitsAStep ? pauseAt(generation + 1) : goToSlide(current + 1));
const setBlank = (isBlank) => (byId("blank").hidden = !isBlank);

// While the screen is blank, a key that would move on only brings the slide back.
function actionOf(key) {
  const button = all("section:not([hidden]) [data-key]").find((each) => each.dataset.key === key.toLowerCase());
  if (/^[1-9]$/.test(key)) return () => goToSession(key);
  if (!byId("blank").hidden) return [...FORWARD, ...BACK, ...BLANK, "Escape"].includes(key) && (() => setBlank(false));
  if (BLANK.includes(key)) return () => setBlank(true);
  if (FORWARD.includes(key)) return goForward;
  if (BACK.includes(key)) return () => goToSlide(current - 1);
  if (key === "Home") return () => goToSlide(1);
  if (key === "End") return () => goToSlide(slides.length);
  return button && (() => button.click());
}

document.onkeydown = (event) => {
  const pressesAButton = event.target.matches("button") && [" ", "Enter"].includes(event.key);
  const action = !(event.ctrlKey || event.altKey || event.metaKey || pressesAButton) && actionOf(event.key);
  if (!action) return;
  event.preventDefault();
  action();
};
// A button that was clicked lets go of the keyboard, or Space would press it again.
document.onclick = (event) => event.detail && event.target.closest("button")?.blur();
byId("back").onclick = () => goToSlide(current - 1);
byId("next").onclick = goForward;
byId("blank").onclick = () => setBlank(false);
for (const button of all("[data-session]")) button.onclick = () => goToSession(button.dataset.session);
onresize = fit;
onhashchange = () => show(parseInt(location.hash.slice(1)) || 1);
onhashchange();
