// The server's time, in milliseconds. The device's own clock may be wrong by hours.

let offset = 0;

export function setTime(serverSeconds) {
  offset = serverSeconds * 1000 - Date.now();
}

export function now() {
  return Date.now() + offset;
}

export function minutesAndSeconds(milliseconds) {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

setTime(Number(document.body.dataset.now));
