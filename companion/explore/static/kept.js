// What a reader types, kept in their browser. docs/formats.md defines the keys.
const kept = {
  get(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null; // storage is blocked
    }
  },

  // null removes the entry. Returns whether the browser allowed it.
  set(key, text) {
    try {
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
      return true;
    } catch {
      return false;
    }
  },

  keys(start) {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(start));
    } catch {
      return [];
    }
  },

  // Calls `recall` whenever another tab may have written: at once, or after Back to a frozen page.
  watch(recall) {
    addEventListener("storage", recall);
    addEventListener("pageshow", recall);
  },
};
