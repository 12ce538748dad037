// The diffs of a twist stay hidden until a key is pressed, so that the room can guess first.
const hasATwist = Boolean(byId("twist"));

function showDiffs() {
  if (!hasATwist) return;
  const areShown = Boolean(setting("diffs"));
  for (const part of all(".revealed")) part.hidden = !areShown;
  for (const part of all(".guess")) part.hidden = areShown;
  byId("reveal").textContent = areShown ? "Hide the diffs" : "Press a key to show the diffs";
}

if (hasATwist) byId("reveal").onclick = () => change({ diffs: setting("diffs") ? null : "shown" });
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isAShortcut = event.altKey || event.ctrlKey || event.metaKey;
  const isForAControl = target.matches("select") || (target.matches("button:not([data-tab=twist])") && [" ", "Enter"].includes(key));
  const goesOn = key.length === 1 || ["Enter", "PageDown", "ArrowRight", "ArrowDown"].includes(key);
  if (currentTab() !== "twist" || setting("diffs") || isAShortcut || isForAControl || !goesOn) return;
  event.preventDefault();
  change({ diffs: "shown" });
});
