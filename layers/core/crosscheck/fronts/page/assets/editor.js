// An editor's rulings and sign-off, each saved as it is made.

import { call, pause, post, Unreachable } from "./client.js";
import { complain, id, problem, view } from "./view.js";

// A note is saved when the typing has paused this long.
const TYPING_MS = 600;
const RETRY_SECONDS = 2;

// The latest ruling on each claim that the server does not have yet.
const unsaved = new Map();
let saving = Promise.resolve();
let typing;

export const editorActions = {
  rule() {},

  async signOff({ elements }) {
    await post(`runs/${id}/sign-off`, { name: elements.editor.value });
    await refresh();
  },
};

// One request at a time, so that an older ruling cannot overtake a newer one.
export function saveRulings() {
  clearTimeout(typing);
  saving = saving.catch(() => {}).then(async () => {
    if (!unsaved.size) return;
    while (unsaved.size) await saveOne(...unsaved.entries().next().value);
    problem.hidden = true;
    await refresh();
  });
  return saving;
}

async function saveOne(claim, ruling) {
  try {
    await post(`runs/${id}/rulings`, ruling, 1);
    if (unsaved.get(claim) === ruling) unsaved.delete(claim);
  } catch (error) {
    if (!(error instanceof Unreachable)) throw new Error(`Your ruling is not saved. ${error.message}`);
    complain(new Error("Your ruling is not saved yet: the service cannot be reached. Keep this page open."));
    await pause(RETRY_SECONDS);
  }
}

// Renews each part that a ruling can change, but none that the editor is working in.
async function refresh() {
  const html = await (await call(`views/run/${id}`)).text();
  const fresh = new DOMParser().parseFromString(html, "text/html");
  for (const part of unsaved.size ? [] : view.querySelectorAll("[data-live]")) {
    const renewed = fresh.getElementById(part.id);
    const stale = renewed && part.isConnected && !part.isEqualNode(renewed);
    if (stale && !part.contains(document.activeElement) && !part.matches(":has(form):hover, form:hover")) {
      part.replaceWith(renewed.cloneNode(true));
    }
  }
}

view.addEventListener("input", ({ target: { form, type } }) => {
  if (form?.dataset.action !== "rule") return;
  const { verdict, note, checked } = form.elements;
  const claim = form.dataset.claim;
  unsaved.set(claim, { claim_id: claim, verdict: verdict.value || null, note: note.value, checked: checked.checked });
  // A claim has a form in each of its fixes and in its card. A stale one would undo this ruling.
  for (const { dataset, elements } of view.querySelectorAll("form.rule")) {
    if (dataset.claim !== claim || elements === form.elements) continue;
    elements.verdict.value = verdict.value;
    elements.note.value = note.value;
    elements.checked.checked = checked.checked;
  }
  clearTimeout(typing);
  typing = setTimeout(() => saveRulings().catch(complain), type === "text" ? TYPING_MS : 0);
});
view.addEventListener("focusout", () => unsaved.size && saveRulings().catch(complain));
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
