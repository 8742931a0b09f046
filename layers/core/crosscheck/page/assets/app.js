// The address names a view, and the server renders it. A form's data-action names what it does.

import { call, checklistFiles, pause, startRun } from "./client.js";

const POLL_SECONDS = 1;
// One word that starts with a scheme or a host name.
const ADDRESS = /^(https?:\/\/|[a-z0-9-]+\.[a-z])\S+$/i;

const query = new URLSearchParams(location.search);
const name = query.get("view") ?? "check";
const id = encodeURIComponent(query.get("id") ?? "");
const view = document.getElementById("view");
const problem = document.getElementById("problem");

const openRun = (runId) => location.assign(`?view=run&id=${runId}`);

const actions = {
  async check(form, route) {
    const source = form.elements.source.value.trim();
    openRun(await startRun(route, ADDRESS.test(source) ? { url: source } : { text: source }));
  },

  async fuse({ elements }) {
    const [doc1, doc2] = await checklistFiles([elements.doc1.files[0], elements.doc2.files[0]]);
    openRun(await startRun("fusions", { doc1, doc2, question_column: elements.column.value.trim() || null }));
  },

  async decide(form) {
    const decisions = [...form.querySelectorAll('input:checked:not([value=""])')].map((choice) => {
      const pair = choice.closest("[data-doc1]");
      return {
        doc1_item_id: pair.dataset.doc1,
        doc2_item_id: pair.dataset.doc2,
        decision: choice.value,
        question: choice.value === "reword" ? pair.querySelector("textarea").value.trim() : null,
      };
    });
    if (decisions.length) openRun(await startRun(`runs/${id}/decisions`, { decisions }));
  },

  async download(_, format) {
    const response = await call(`runs/${id}/exports/${format}`);
    const link = document.createElement("a");
    link.download = /filename="(.+)"/.exec(response.headers.get("Content-Disposition"))?.[1] ?? `${id}.${format}`;
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    pause(60).then(() => URL.revokeObjectURL(link.href));
  },
};

async function show() {
  if (name === "check" || name === "fuse") {
    view.append(document.getElementById(name).content);
    return announce();
  }
  const cursor = new URLSearchParams({ cursor: query.get("cursor") ?? "" });
  let shown;
  for (;;) {
    const html = await (await call(`views/${encodeURIComponent(name)}/${id}?${cursor}`)).text();
    // The server escaped every value, and the page's policy runs no inline script.
    if (html !== shown) view.innerHTML = shown = html;
    announce();
    if (!view.querySelector("[data-running]")) break;
    await pause(POLL_SECONDS);
  }
  if (location.hash) location.replace(location.hash);
}

function announce() {
  const words = (view.querySelector("[aria-current]") ?? view.querySelector("h1")).textContent.trim();
  const announcement = document.getElementById("announcement");
  if (announcement.textContent !== words) announcement.textContent = words;
  document.title = `${words} · Crosscheck`;
}

function complain(error) {
  problem.textContent = error.message;
  problem.hidden = false;
}

view.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  problem.hidden = true;
  await actions[form.dataset.action](form, event.submitter?.value).catch(complain);
  form.ariaBusy = null;
});

// One file goes to the box that it is dropped on. Two fill both.
view.addEventListener("dragover", (event) => event.target.closest?.(".drop") && event.preventDefault());
view.addEventListener("drop", (event) => {
  const box = event.target.closest?.(".drop");
  if (!box) return;
  event.preventDefault();
  const files = [...event.dataTransfer.files];
  if (files.length > 2) return complain(new Error("Drop one checklist or two."));
  const inputs = (files.length === 2 ? view : box).querySelectorAll("input[type=file]");
  files.forEach((file, index) => {
    const chosen = new DataTransfer();
    chosen.items.add(file);
    inputs[index].files = chosen.files;
  });
});

for (const link of document.querySelectorAll("nav a")) {
  if (link.search === `?view=${name}`) link.ariaCurrent = "page";
}
show().catch(complain);
