// The forms of a check.

import { startRun } from "./client.js";
import { openRun } from "./view.js";

// One word that starts with a scheme or a host name.
const ADDRESS = /^(https?:\/\/|[a-z0-9-]+\.[a-z])\S+$/i;

export const checkActions = {
  async check(form, route) {
    const source = form.elements.source.value.trim();
    openRun(await startRun(route, ADDRESS.test(source) ? { url: source } : { text: source }));
  },
};
