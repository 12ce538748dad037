// The diffs of a twist stay hidden until a key is pressed, so that the room can guess first.
const hasATwist = Boolean(byId("twist"));

function showDiffs() {
  if (!hasATwist) return;
  const areShown = Boolean(setting("diffs"));
  for (const part of all(".revealed")) part.hidden = !areShown;
  for (const part of all(".guess")) part.hidden = areShown;
  for (const pane of all("section[data-panel=twist]")) pane.scrollTop = 0;
  byId("reveal").textContent = areShown ? "Hide the diffs" : "Press a key to show the diffs";
}

if (hasATwist) byId("reveal").onclick = () => change({ diffs: setting("diffs") ? null : "shown" });
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isAShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (currentTab() === "twist" && WAYS[key] && !isAShortcut) {
    event.preventDefault();
    if (scrolled(all("section[data-panel=twist]"), WAYS[key])) return;
  }
  const isForAControl = (target.matches("select") && !WAYS[key]) || (target.matches("button:not([data-tab=twist])") && [" ", "Enter"].includes(key));
  const goesOn = key.length === 1 || ["Enter", "PageDown", "ArrowRight", "ArrowDown"].includes(key);
  if (currentTab() !== "twist" || setting("diffs") || isAShortcut || isForAControl || !goesOn) return;
  event.preventDefault();
  change({ diffs: "shown" });
});
