// The address names a view, and the server renders it. A form's data-action names what it does.

import { checkActions } from "./check.js";
import { call, pause } from "./client.js";
import { fusionActions } from "./fuse.js";
import { complain, id, name, problem, query, view } from "./view.js";

const POLL_SECONDS = 1;

const actions = {
  ...checkActions,
  ...fusionActions,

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

view.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  problem.hidden = true;
  await actions[form.dataset.action](form, event.submitter?.value).catch(complain);
  form.ariaBusy = null;
});

for (const link of document.querySelectorAll("nav a")) {
  if (link.search === `?view=${name}`) link.ariaCurrent = "page";
}
show().catch(complain);
