// What outlives a reload. A browser may forbid storage, and the page then works without it.

function memoryIn(storage) {
  return {
    get(name) {
      try {
        return JSON.parse(window[storage].getItem(`regelverk.${name}`));
      } catch {
        return null;
      }
    },
    /** Gives whether it was kept. */
    set(name, value) {
      try {
        window[storage].setItem(`regelverk.${name}`, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

export const preferences = memoryIn("localStorage");
/** Gone when the tab is closed. */
export const secrets = memoryIn("sessionStorage");
