// The blank screen. A clicker has only three keys, so there its Back key goes through some choices.
let choice = -1; // none, so that the next key brings the slide back

const isBlank = () => !byId("blank").hidden;

function choices() {
  const always = [
    { name: "Five minutes later", action: () => moveTheDay(5) },
    { name: "Five minutes earlier", action: () => moveTheDay(-5) },
  ];
  return twistOf(current) ? [...always, { name: "Show the twist", action: showTheTwist }] : always;
}

function setBlank(blank) {
  byId("blank").hidden = !blank;
  choice = -1;
  showChoice();
}

function showChoice() {
  const chosen = choices()[choice];
  byId("choice").innerText = chosen ? `Forward: ${chosen.name}\nBack: something else` : "";
}

function nextChoice() {
  choice = choice + 1 < choices().length ? choice + 1 : -1;
  showChoice();
}

function toggleBlank() {
  setBlank(!isBlank());
  remember();
}

function takeTheChoice() {
  const chosen = choices()[choice];
  toggleBlank();
  chosen?.action();
}
