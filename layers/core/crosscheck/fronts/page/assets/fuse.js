// The forms of a fusion.

import { sendFiles, startRun } from "./client.js";
import { complain, id, openRun, view } from "./view.js";

export const fusionActions = {
  async fuse({ elements }) {
    const [doc1, doc2] = await sendFiles([elements.doc1.files[0], elements.doc2.files[0]]);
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
};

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
