// The view that the address names, and what any script may do with it.

export const query = new URLSearchParams(location.search);
export const name = query.get("view") ?? "check";
export const id = encodeURIComponent(query.get("id") ?? "");
export const view = document.getElementById("view");
export const problem = document.getElementById("problem");

export const openRun = (runId) => location.assign(`?view=run&id=${runId}`);

export function complain(error) {
  problem.textContent = error.message;
  problem.hidden = false;
}
