// Running late. A delay moves the times that are still to come, and leaves those that have passed.
let delays = {}; // minutes, by the number of the session in which they were lost

function delayAfter(session) {
  const soFar = Object.entries(delays).filter(([since]) => Number(since) <= session);
  return soFar.reduce((total, [, minutes]) => total + minutes, 0);
}

function showTimes() {
  for (const time of all("time")) {
    const minute = Number(time.dataset.minute) + delayAfter(Number(time.dataset.after));
    time.textContent = new Date(minute * 60000).toISOString().slice(11, 16);
  }
  const late = delayAfter(sessionOf(current));
  byId("late").textContent = late ? `${Math.abs(late)} minutes ${late > 0 ? "late" : "early"}` : "";
}

function moveTheDay(minutes) {
  // On a session's own slide it is beginning late, so the time was lost before it.
  const session = sessionOf(current) - (/^session-\d+$/.test(current.dataset.address) ? 1 : 0);
  delays[session] = (delays[session] ?? 0) + minutes;
  if (!delays[session]) delete delays[session];
  showTimes();
  remember();
}
