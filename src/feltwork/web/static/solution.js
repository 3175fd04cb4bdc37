// Follows a solve until it ends, and then walks its tree.
import { $, $$, followWalks, parse, post, request, swap, warn } from "./site.js";

const POLL_MS = 300;

async function follow() {
  const page = await parse(await request(location.href));
  if (!$("#progress", page)) return location.reload();
  swap(page);
  setTimeout(() => follow().catch(report), POLL_MS);
}

function report(error) {
  warn(error.message);
}

async function changeLocks(change) {
  const line = $("#study").dataset.line;
  const response = await post(`${location.pathname}/locks`, { line, ...change });
  location.assign((await response.json()).url);
}

followWalks();

addEventListener("click", ({ target }) => {
  if (target.id === "cancel") {
    target.disabled = true;
    post(`${location.pathname}/cancel`, {}).catch(report);
  } else if (target.dataset.remove) {
    changeLocks({ remove: Number(target.dataset.remove) }).catch(report);
  }
});

addEventListener("submit", (event) => {
  event.preventDefault();
  const fixed = $$("[data-action]").filter((input) => input.value !== "");
  const pairs = fixed.map((input) => [input.dataset.action, input.valueAsNumber]);
  const holes = event.target.holes.value;
  changeLocks({ percentages: Object.fromEntries(pairs), holes }).catch(report);
});

if ($("#progress")) follow().catch(report);
