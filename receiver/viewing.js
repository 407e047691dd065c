// Tells the daemon what people can see, and keeps the screensaver away where a browser allows it.

// `send` takes a message for the daemon. Returns the function to call with each picture's number
// once that picture is on the screen.
export function reportViewing(send) {
  let shown = null;
  // Only a change counts, in case some TV calls its page hidden all along.
  let covered = false;

  function report() {
    if (covered) send({ hidden: true });
    else if (shown !== null) send({ shown });
  }

  document.addEventListener("visibilitychange", () => {
    covered = document.hidden;
    if (!covered) stayAwake();
    report();
  });
  stayAwake();

  return (number) => {
    shown = number;
    report();
  };
}

function stayAwake() {
  // Only newer browsers have it, only on https or localhost, and they may refuse.
  if (navigator.wakeLock) navigator.wakeLock.request("screen").catch(() => {});
}
