// The choices that an auditor has made on a run and not yet applied. They outlast a reload.

const storageKey = (runId) => `crosscheck-draft:${document.documentElement.dataset.base}:${runId}`;
const stored = (runId) => JSON.parse(localStorage.getItem(storageKey(runId))) ?? { choices: [] };

/** A pair's key is the JSON of [standard, id, standard, id]. A choice is {decision, question?, covers?}. */
export class Draft {
  #runId;
  #before = [];

  constructor(runId, changed) {
    this.#runId = runId;
    this.changed = changed;
    this.choices = new Map(stored(runId).choices);
    addEventListener("storage", ({ key }) => {
      if (key !== storageKey(runId)) return;
      this.choices = new Map(stored(runId).choices);
      changed();
    });
  }

  get canUndo() {
    return this.#before.length > 0;
  }

  /** Makes one step, which `undo` takes back whole. A null choice leaves its pair undecided. */
  set(changes, { step = true } = {}) {
    if (step) this.#before.push(new Map(this.choices));
    for (const [key, choice] of changes) choice ? this.choices.set(key, choice) : this.choices.delete(key);
    this.#save();
  }

  undo() {
    this.choices = this.#before.pop() ?? this.choices;
    this.#save();
  }

  /** The choices stay until that round has a result, since it may fail. */
  appliedAs(newerRunId) {
    this.#save({ appliedAs: newerRunId });
  }

  static forget(earlierRunId, completeRunId) {
    if (stored(earlierRunId).appliedAs === completeRunId) localStorage.removeItem(storageKey(earlierRunId));
  }

  #save(fields) {
    this.changed();
    localStorage.setItem(storageKey(this.#runId), JSON.stringify({ choices: [...this.choices], ...fields }));
  }
}
