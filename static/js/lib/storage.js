// Private windows and full disks make localStorage throw. The page then works on without remembering.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** null forgets. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

/** For what the server needs in order to draw the next page right. */
export function setCookie(name, value) {
  document.cookie = `${name}=${value}; max-age=31536000; path=/; samesite=lax`;
}
