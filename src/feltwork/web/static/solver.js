// The Solver's form. The server reads the ranges and sizes the tree; this only asks it to.
import { $, $$, post, warn } from "./site.js";

const TYPING_MS = 250;
const form = $("#spot");
const ask = async (path, data) => (await post(`/solver${path}`, data)).json();

function fields() {
  const keep = $("#keep-locks")?.checked;
  const values = { locks: keep ? JSON.parse(form.dataset.locks) : [] };
  for (const { name, type, value, valueAsNumber, checked } of $$("[name]", form)) {
    if (type === "checkbox") values[name] = checked;
    else if (type !== "number") values[name] = value;
    else if (value !== "") values[name] = valueAsNumber;
  }
  return values;
}

// Requests go one at a time, so that each stroke is painted on the result of the one before.
let queue = Promise.resolve();
function inTurn(work) {
  queue = queue.then(work).catch((error) => warn(error.message));
}

let estimateWanted = false;
function estimate() {
  if (estimateWanted) return;
  estimateWanted = true;
  inTurn(async () => {
    estimateWanted = false;
    const { solvable, words } = await ask("/estimate", fields());
    $("#estimate").value = words;
    $("#estimate").classList.toggle("loss", !solvable);
    $("#solve").disabled = !solvable;
  });
}

function drawRange(panel, strokes = {}) {
  inTurn(async () => {
    const text = $("textarea", panel);
    const range = await ask("/range", { text: text.value, strokes });
    if (Object.keys(strokes).length) text.value = range.text;
    $("output", panel).value = range.words;
    $$("[data-class]", panel).forEach((cell, at) => {
      cell.className = `shade-${range.shades[at]}`;
      cell.dataset.weight = range.weights[at];
    });
  });
}

/** A drag paints with the brush's weight, or erases if it starts on a cell that has it. */
function paint(panel, start) {
  const first = start.target.closest("[data-class]");
  if (!first || start.button) return;
  const brush = Math.min(Math.max($(".brush input", panel).valueAsNumber || 100, 1), 100) / 100;
  const weight = Math.abs(first.dataset.weight - brush) < 1e-6 ? 0 : brush;
  const strokes = {};
  const drag = new AbortController();
  const touch = ({ clientX, clientY }) => {
    const cell = document.elementFromPoint(clientX, clientY);
    if (!cell?.dataset.class || !panel.contains(cell)) return;
    strokes[cell.dataset.class] = weight;
    cell.className = `shade-${Math.ceil(weight * 8)}`;
  };
  const finish = () => {
    drag.abort();
    drawRange(panel, strokes);
    estimateWanted = false;
    estimate();
  };
  touch(start);
  addEventListener("pointermove", touch, drag);
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, finish, drag);
}

function boardCards() {
  const cards = form.board.value.replaceAll("10", "T").match(/[2-9tjqka][cdhs]/gi) ?? [];
  return cards.map((card) => card[0].toUpperCase() + card[1].toLowerCase());
}

function refresh() {
  const board = boardCards();
  for (const card of $$("[data-card]")) card.ariaPressed = board.includes(card.dataset.card);
  for (const panel of $$(".range")) drawRange(panel);
  estimate();
}

for (const panel of $$(".range")) {
  $(".paint", panel).addEventListener("pointerdown", (event) => paint(panel, event));
}

$(".deck").addEventListener("click", ({ target }) => {
  const card = target.closest("[data-card]")?.dataset.card;
  if (!card) return;
  const board = boardCards();
  const changed = board.includes(card) ? board.filter((each) => each !== card) : [...board, card];
  if (changed.length > 5) return warn("A board has five cards at most. Take one off first.");
  form.board.value = changed.join("");
  refresh();
});

let typing;
form.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(refresh, TYPING_MS);
});

$("#preflop").addEventListener("submit", (event) => {
  event.preventDefault();
  const { line, players, stack } = event.target;
  inTurn(async () => {
    const sizes = { players: players.valueAsNumber, stack: stack.valueAsNumber };
    const taken = await ask("/preflop", { line: line.value, game: form.game.value, ...sizes });
    for (const [name, value] of Object.entries(taken)) form[name].value = value;
    warn("");
    refresh();
  });
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(async () => location.assign((await ask("", fields())).url));
});

addEventListener("pageshow", refresh);
