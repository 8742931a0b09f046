// The review of a fusion. Every control changes the draft, and the page is drawn from the draft.

import { Rows, byFirstItem, doubled, findClashes, fuses, itemsOf, labelOf, rejectedWithin } from "./fusion-clashes.js";
import { Draft } from "./fusion-draft.js";

const DECISION_KEYS = { a: "accept", r: "reword", x: "reject", u: "" };
const MOVE_KEYS = { j: 1, k: -1 };

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const searchable = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/\s+/g, " ").toLowerCase();

export class Review {
  #root;
  #draft;
  /** What the run already holds: its fused pairs with their wordings, and its rejected pairs. */
  #standing;
  #unsettled = new Set();

  constructor(root) {
    const { run, earlier, standing } = root.dataset;
    if (earlier) Draft.forget(earlier, run);
    this.#root = root;
    this.#standing = JSON.parse(standing);
    this.#draft = new Draft(run, () => this.#draw());
    root.addEventListener("input", (event) => this.#edited(event.target));
    root.addEventListener("click", ({ target }) => this.#buttons[target.dataset.press]?.(target));
    root.addEventListener("focusin", ({ target }) => markAgainst(target.closest(".pair")));
    document.addEventListener("keydown", (event) => this.#pressed(event));
    this.#draw();
  }

  /** The body of the request that applies the draft. It throws while a clash is unsettled. */
  request() {
    const choices = this.#draft.choices;
    const wordless = (key) => choices.get(key)?.decision === "reword" && !choices.get(key).question.trim();
    const stopping = this.#pairs.find(({ dataset: { key } }) => this.#unsettled.has(key) || wordless(key));
    if (stopping) {
      this.#reveal(stopping);
      throw new Error(wordless(stopping.dataset.key) ? "This pair needs its wording." : "Settle the pairs that clash first.");
    }
    // A new accept displaces an older fusion of its item, unless that is sent with it.
    const rows = new Rows(this.#joined);
    const covering = new Set([...choices].filter(([, choice]) => fuses(choice)).map(([key]) => rows.with(key))
      .filter((row) => doubled(row).length).flatMap((row) => [...row]));
    const kept = Object.entries(this.#standing.fused)
      .filter(([key]) => !choices.has(key) && covering.has(itemsOf(key)[0]))
      .map(([key, question]) => [key, { decision: question ? "reword" : "accept", question }]);
    const all = [...kept, ...choices].map(([key, choice]) => decisionOf(key, choice));
    return {
      decisions: all.filter(({ decision }) => decision !== "withdraw"),
      withdrawn: all.filter(({ decision }) => decision === "withdraw").map(({ decision, question, ...pair }) => pair),
    };
  }

  appliedAs(runId) {
    this.#draft.appliedAs(runId);
  }

  /** Accepts two items that were not offered as a pair. */
  join(key) {
    this.#draft.set([[key, { decision: "accept" }]]);
    this.#reveal(this.#pairs.find((pair) => pair.dataset.key === key));
  }

  get #pairs() {
    return [...this.#root.querySelectorAll(".pair")];
  }

  get #shown() {
    return this.#pairs.filter((pair) => !pair.hidden);
  }

  get #open() {
    return this.#shown.filter((pair) => !this.#draft.choices.has(pair.dataset.key));
  }

  get #joined() {
    return this.#keysWhere(Object.keys(this.#standing.fused), fuses);
  }

  get #rejected() {
    return this.#keysWhere(this.#standing.rejected, (choice) => choice.decision === "reject");
  }

  get #wordings() {
    const wordingOf = (key) => (this.#draft.choices.has(key) ? this.#draft.choices.get(key).question?.trim() : this.#standing.fused[key]);
    return new Map(this.#joined.map((key) => [key, wordingOf(key)]).filter(([, question]) => question));
  }

  #keysWhere(standing, holds) {
    const choices = this.#draft.choices;
    return [...standing.filter((key) => !choices.has(key)), ...[...choices.keys()].filter((key) => holds(choices.get(key)))];
  }

  #buttons = {
    undo: () => this.#draft.undo(),
    cover: (button) => this.#cover(button.closest(".pair")),
    find: (button) => this.#find(labelOf(button.value)),
    again: (button) => this.join(button.value),
    acceptShown: () => this.#acceptShown(),
    rejectShown: () => this.#rejectShown(),
    clashes: () => this.#reveal(this.#pairs.find((pair) => this.#unsettled.has(pair.dataset.key))),
  };

  #edited(control) {
    const pair = control.closest(".pair");
    if (control.closest(".filters")) this.#filter();
    else if (control.dataset.keys) {
      const choice = control.checked ? { decision: control.value } : null;
      this.#draft.set(JSON.parse(control.dataset.keys).map((key) => [key, choice]));
    } else if (control.matches(".pair textarea")) {
      const choice = { ...this.#draft.choices.get(pair.dataset.key), question: control.value };
      this.#draft.set([[pair.dataset.key, choice]], { step: false });
    } else if (pair) this.#decide(pair, control.value);
  }

  #decide(pair, decision) {
    const question = decision === "reword" ? pair.querySelector("textarea").value : undefined;
    this.#draft.set([[pair.dataset.key, decision ? { decision, question } : null]]);
  }

  #find(clause) {
    const filters = this.#root.querySelector(".filters");
    filters.reset();
    filters.elements.words.value = clause;
    this.#filter();
    filters.elements.words.focus();
  }

  #cover(pair) {
    const row = new Rows(this.#joined).with(pair.dataset.key);
    const within = [...this.#draft.choices].filter(([key, choice]) => fuses(choice) && row.has(itemsOf(key)[0]));
    this.#draft.set(within.map(([key, choice]) => [key, { ...choice, covers: true }]));
    pair.focus();
  }

  /** The closest pairs go first, and one that would clash is left for the auditor. */
  #acceptShown() {
    const rows = new Rows(this.#joined);
    const rejected = byFirstItem(this.#rejected);
    const open = this.#open.sort((a, b) => b.dataset.score - a.dataset.score);
    const fitting = open.filter(({ dataset: { key } }) => {
      const row = rows.with(key);
      if (doubled(row).length || rejectedWithin(row, rejected)) return false;
      rows.join(key);
      return true;
    });
    this.#decideAll(fitting, "accept", `Accepted ${counted(fitting.length, "pair")}.`, open.length);
  }

  #rejectShown() {
    const rows = new Rows(this.#joined);
    const open = this.#open;
    const fitting = open.filter((pair) => !onOneRow(rows, pair.dataset.key));
    this.#decideAll(fitting, "reject", `Kept ${counted(fitting.length, "pair")} apart.`, open.length);
  }

  #decideAll(pairs, decision, done, asked) {
    this.#draft.set(pairs.map((pair) => [pair.dataset.key, { decision }]));
    const left = asked - pairs.length;
    this.#say("outcome", done + (left ? ` Left ${left} undecided that would clash with another decision.` : ""));
  }

  #pressed(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const pair = event.target.closest?.(".pair");
    const key = event.key.toLowerCase();
    if (event.target.matches?.("textarea, select, input:not([type=radio], [type=checkbox])")) {
      if (!pair || !["enter", "escape"].includes(key) || event.shiftKey) return;
      key === "enter" ? this.#move(pair, 1) : focusOn(pair);
    } else if (key in MOVE_KEYS) this.#move(pair, MOVE_KEYS[key]);
    else if (key === "z") this.#draft.undo();
    else if (pair && key === "c" && !pair.querySelector("[data-press=cover]").hidden) this.#cover(pair);
    else if (pair && key in DECISION_KEYS) {
      this.#decide(pair, DECISION_KEYS[key]);
      if (key === "r") pair.querySelector("textarea").focus();
      else if (key !== "u" && !this.#unsettled.has(pair.dataset.key)) this.#move(pair, 1);
    } else return;
    event.preventDefault();
  }

  #move(from, by) {
    const shown = this.#shown;
    focusOn(from ? shown[shown.indexOf(from) + by] ?? from : this.#open[0] ?? shown[0]);
  }

  #reveal(pair) {
    if (pair.hidden) {
      this.#root.querySelector(".filters").reset();
      this.#filter();
    }
    focusOn(pair);
  }

  /** A pair that is decided stays in view until the filter changes, so nothing moves under the hand. */
  #filter() {
    const { words, relation, standards, least, most, state } = Object.fromEntries(new FormData(this.#root.querySelector(".filters")));
    const sought = searchable(words).split(" ");
    for (const group of this.#root.querySelectorAll(".candidates")) {
      const pairs = [...group.querySelectorAll(".pair")];
      for (const pair of pairs) {
        const { key, score, ...is } = pair.dataset;
        pair.text ??= searchable([group.firstElementChild, pair.querySelector(".item")].map((item) => item.textContent).join(" "));
        pair.hidden = !(
          sought.every((word) => pair.text.includes(word)) &&
          (!relation || is.relation === relation) && (!standards || is.standards === standards) &&
          Number(least) <= score && score <= Number(most || Infinity) &&
          (!state || (state === "clash" ? this.#unsettled.has(key) : is.state === state))
        );
      }
      group.hidden = pairs.every((pair) => pair.hidden);
      markAgainst(pairs.find((pair) => !pair.hidden));
    }
    this.#count();
  }

  #draw() {
    const choices = this.#draft.choices;
    this.#addOwnPairs();
    const rows = new Rows(this.#joined);
    const clashes = findClashes(this.#joined, this.#rejected, this.#wordings);
    this.#unsettled.clear();
    for (const pair of this.#pairs) {
      const { key, together } = pair.dataset;
      const choice = choices.get(key);
      const clash = fuses(choice) ? clashes.get(key) : undefined;
      const meant = clash?.covers && (choice.covers || offeredTogether(together, rows.with(key)));
      if (clash && !meant) this.#unsettled.add(key);
      const implied = !choice && onOneRow(rows, key) ? "Your other decisions put these two on one row." : "";
      const remark = clash ? clash.text + (meant ? " One row will cover them all." : "") : implied;
      drawPair(pair, choice, remark, clash && !meant ? clash : null);
    }
    for (const box of this.#root.querySelectorAll("[data-keys]")) {
      box.checked = JSON.parse(box.dataset.keys).every((key) => choices.get(key)?.decision === box.value);
    }
    this.#root.querySelector(".apply").hidden = !choices.size && !this.#draft.canUndo;
    this.#root.querySelector(".apply .primary").disabled = !choices.size;
    this.#root.querySelector("[data-press=undo]").hidden = !this.#draft.canUndo;
    this.#say("waiting", `${counted(choices.size, "decision")} not yet applied.`);
    this.#say("clashes", this.#unsettled.size ? `${counted(this.#unsettled.size, "pair")} in a clash` : "");
    this.#say("outcome", "");
    this.#count();
  }

  #addOwnPairs() {
    const offered = new Set(this.#pairs.map((pair) => pair.dataset.key));
    const template = this.#root.querySelector("#own-pair");
    for (const [key, choice] of this.#draft.choices) {
      if (offered.has(key) || !fuses(choice)) continue;
      const group = template.content.firstElementChild.cloneNode(true);
      const questions = itemsOf(key).map((item) => questionsOf(this.#root).get(item));
      group.querySelectorAll(".clause").forEach((clause, side) => (clause.textContent = labelOf(itemsOf(key)[side])));
      group.querySelectorAll(".question").forEach((question, side) => (question.textContent = questions[side]));
      group.querySelector("textarea").value = questions.toSorted((a, b) => b.length - a.length)[0];
      group.querySelector(".pair").dataset.key = key;
      for (const radio of group.querySelectorAll("[type=radio]")) radio.name = key;
      template.before(group);
    }
  }

  #count() {
    const open = this.#open.length;
    this.#say("shown", `${this.#shown.length} of ${counted(this.#pairs.length, "pair")} shown, ${open} undecided.`);
    for (const button of this.#root.querySelectorAll(".at-once button")) button.disabled = !open;
  }

  #say(name, text) {
    const place = this.#root.querySelector(`[data-says=${name}]`);
    if (place && place.textContent !== text) place.textContent = text;
  }
}

/** Each item's own question, in the order of the checklist. */
export function questionsOf(root) {
  root.questions ??= new Map([...root.querySelectorAll("[data-item]")].map((source) => [
    source.dataset.item,
    (source.querySelector("q") ?? source.closest(".entry").querySelector(".question span")).textContent,
  ]));
  return root.questions;
}

function drawPair(pair, choice, remark, clash) {
  const drawn = JSON.stringify([choice, remark, clash]);
  if (pair.drawn === drawn) return;
  pair.drawn = drawn;
  pair.dataset.state = fuses(choice) ? "accept" : choice?.decision ?? "open";
  pair.classList.toggle("clash", Boolean(clash));
  for (const radio of pair.querySelectorAll("[type=radio]")) radio.checked = radio.value === (choice?.decision ?? "");
  const wording = pair.querySelector("textarea");
  wording.parentElement.hidden = choice?.decision !== "reword";
  if (choice?.question !== undefined && wording.value !== choice.question) wording.value = choice.question;
  pair.querySelector(".remark").hidden = !remark;
  pair.querySelector(".remark span").textContent = remark;
  pair.querySelector("[data-press=cover]").hidden = !clash?.covers;
}

/** An item stands once beside its candidates, marked against the one in hand. */
function markAgainst(pair) {
  for (const word of pair?.parentElement.firstElementChild.querySelectorAll("[data-lacking]") ?? []) {
    word.classList.toggle("differs", word.dataset.lacking.split(" ").includes(pair.dataset.number));
  }
}

function focusOn(pair) {
  pair?.focus({ preventScroll: true });
  pair?.scrollIntoView({ block: "center" });
}

function onOneRow(rows, key) {
  const [first, second] = itemsOf(key);
  return rows.of(first).has(second);
}

function offeredTogether(together, row) {
  const parts = JSON.parse(together ?? "[]");
  return doubled(row).every((item) => parts.includes(item));
}

function decisionOf(key, { decision, question }) {
  const [doc1_standard, doc1_item_id, doc2_standard, doc2_item_id] = JSON.parse(key);
  return { doc1_standard, doc1_item_id, doc2_standard, doc2_item_id, decision, question: question?.trim() || null };
}
