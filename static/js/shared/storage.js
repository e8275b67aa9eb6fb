// Small values that outlive a reload. A browser may refuse to store them, and then they do not.

/**
 * @param {"localStorage" | "sessionStorage"} area
 */
function jsonStorage(area) {
  return {
    /**
     * @param {string} key
     * @returns {unknown}
     */
    load(key) {
      try {
        return JSON.parse(window[area].getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /**
     * @param {string} key
     * @param {unknown} value null forgets the key
     */
    save(key, value) {
      try {
        if (value === null) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
      } catch {}
    },
  };
}

export const preferences = jsonStorage("localStorage");

/** Drafts may be secrets, so they go when the tab does. */
export const drafts = jsonStorage("sessionStorage");
