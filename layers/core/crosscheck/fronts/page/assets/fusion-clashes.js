// What accepted pairs would do together. An item is the JSON of [standard, id].

export const fuses = (choice) => ["accept", "reword"].includes(choice?.decision);
export const itemsOf = (key) => {
  const parts = JSON.parse(key);
  return [JSON.stringify(parts.slice(0, 2)), JSON.stringify(parts.slice(2))];
};
export const labelOf = (item) => JSON.parse(item).join(" ");
const standardOf = (item) => JSON.parse(item)[0];

/** The rows that some pairs make. */
export class Rows {
  #rows = new Map();

  constructor(keys) {
    for (const key of keys) this.join(key);
  }

  of(item) {
    return this.#rows.get(item) ?? new Set([item]);
  }

  /** The row that this pair would make. */
  with(key) {
    return new Set(itemsOf(key).flatMap((item) => [...this.of(item)]));
  }

  join(key) {
    const row = this.with(key);
    for (const item of row) this.#rows.set(item, row);
  }
}

/** The items of a row that share it with another of their own standard. */
export function doubled(row) {
  return [...Map.groupBy(row, standardOf).values()].filter((items) => items.length > 1).flat();
}

/** Each rejected pair, under its first item. */
export const byFirstItem = (keys) => Map.groupBy(keys.map(itemsOf), ([first]) => first);

export function rejectedWithin(row, rejected) {
  return [...row].flatMap((item) => rejected.get(item) ?? []).find(([, second]) => row.has(second));
}

/**
 * Returns {text, covers} for each accepted pair that clashes with others.
 * `wordings` has the auditor's question for each reworded pair. `covers` says that the auditor may mean it: one item can cover several.
 */
export function findClashes(accepted, rejectedKeys, wordings) {
  const rows = new Rows(accepted);
  const rejected = byFirstItem(rejectedKeys);
  const ends = accepted.map(itemsOf).flatMap(([a, b]) => [[a, b], [b, a]]);
  const partners = Map.groupBy(ends, ([item, partner]) => item + standardOf(partner));
  const rivals = (item, partner) =>
    partners.get(item + standardOf(partner)).map(([, other]) => other).filter((other) => other !== partner);
  const listed = (items) => new Intl.ListFormat("en").format(items.map(labelOf));

  const worded = Map.groupBy(wordings, ([key]) => rows.of(itemsOf(key)[0]));
  // One item covers several only if it was accepted with each of them.
  const uncovered = (row) => [...Map.groupBy(doubled(row), standardOf)]
    .find(([standard, parts]) => ![...row].some((item) => partners.get(item + standard)?.length === parts.length))?.[1];

  const clashes = new Map();
  for (const key of accepted) {
    const [a, b] = itemsOf(key);
    const shared = [[a, rivals(a, b)], [b, rivals(b, a)]].filter(([, others]) => others.length);
    const said = shared.map(([item, others]) => `${labelOf(item)} is also joined with ${listed(others)}.`).join(" ");
    const apart = rejectedWithin(rows.of(a), rejected);
    const chained = uncovered(rows.of(a));
    const twoWays = wordings.has(key) && worded.get(rows.of(a)).some(([, other]) => other !== wordings.get(key));
    if (apart) clashes.set(key, { text: `This would put ${listed(apart)} on one row, and you keep them apart.` });
    else if (shared.length === 2) clashes.set(key, { text: `${said} Only one of the two can cover several.` });
    else if (chained) clashes.set(key, { text: `${said} This would put ${listed(chained)} on one row, and no one item covers them all.`.trim() });
    else if (twoWays) clashes.set(key, { text: "Another pair gives this row a different wording." });
    else if (shared.length) clashes.set(key, { text: said, covers: true });
  }
  return clashes;
}
