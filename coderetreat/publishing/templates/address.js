// The address is a copy of what the page shows, kept for Reload and Back. Safari throws after 100
// history calls in ten seconds, so under a held key the copy waits until the key is released.
const OURS = "written by the page";
let recentWrites = 0;
let waitingWrite = null;

function writeAddress(hash, method = "replaceState") {
  const write = () => {
    recentWrites += 1;
    setTimeout(() => (recentWrites -= 1), 10000);
    try {
      history[method](OURS, "", `#${hash}`);
    } catch {
      // The page works without its copy.
    }
  };
  clearTimeout(waitingWrite);
  if (recentWrites < 40 || method === "pushState") write();
  else waitingWrite = setTimeout(write, 250);
}

addEventListener("popstate", () => clearTimeout(waitingWrite));
