const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const made = (tag, properties) => Object.assign(document.createElement(tag), properties);

// All that has been chosen. Back changes only the place: the columns and the tab.
const PLACE = ["columns", "tab"];
// #story is short for #tab=story, and so for every tab.
const inTheAddress = () => new URLSearchParams(location.hash.slice(1).replace(/^\w+(?=&|$)/, "tab=$&"));
let settings = inTheAddress();
const setting = (name) => settings.get(name);
const number = (name) => Math.max(0, parseInt(setting(name)) || 0);

function remember(changes, isAPlaceToGoBackTo = false) {
  if (isAPlaceToGoBackTo) writeAddress(settings);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value === "") settings.delete(name);
    else settings.set(name, value);
  }
  writeAddress(settings, isAPlaceToGoBackTo ? "pushState" : "replaceState");
}

function followTheAddress() {
  const wanted = inTheAddress();
  if (history.state === OURS) remember(Object.fromEntries(PLACE.map((name) => [name, wanted.get(name)])));
  else settings = wanted; // Somebody typed it.
}

const WAYS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 };

// Scrolls whichever of these panes have more to show that way, and says whether any had.
function scrolled(panes, way) {
  const before = panes.map((pane) => pane.scrollTop);
  for (const pane of panes) pane.scrollTop += way * pane.clientHeight * 0.8;
  return panes.some((pane, place) => Math.abs(pane.scrollTop - before[place]) > 4);
}
