import { $, $$, isTyping, parse, post, request, swap, warn } from "./site.js";

const PACE_MS = 600; // for each move of a bot
const READING_MS = 600; // before a new decision takes a press: longer than any double click
const MOVES = { c: "check", f: "fold", a: "call", b: "bet", r: "raise" };
const controls = $("#controls");
let hurry = false;
let wake = () => {};
let readyAt = Infinity; // when the controls began to take presses
let pressedAt = 0; // when the latest finger or mouse button went down

/** Shows what led to this turn, a moment at a time. A key or a click skips to the end. */
async function catchUp(page) {
  hurry = matchMedia("(prefers-reduced-motion: reduce)").matches;
  swap(page, "#title");
  for (const moment of $$("template", page)) {
    if (hurry) return;
    $("#scene").replaceChildren(moment.content);
    await new Promise((done) => setTimeout((wake = done), PACE_MS));
  }
}

/** Keeps the controls inert until the decision has been on the screen for long enough to read. */
async function letRead() {
  readyAt = Infinity;
  await new Promise(requestAnimationFrame); // which waits while the tab is hidden
  await new Promise((done) => setTimeout(done, READING_MS));
  readyAt = performance.now();
}

/** After a move that was refused as late, or whose reply was lost: shows where the game stands. */
async function recover(turn, move, error) {
  try {
    swap(await parse(await request(location.pathname)));
  } catch (again) {
    const unknown = " Your move may have been played: try it again, or reload the page.";
    return warn(again.message + (again.status ? "" : unknown));
  }
  if (move === "next" && controls.dataset.turn !== turn) return;
  if (error.status) warn(error.message);
  else if (controls.dataset.turn === turn) warn("Your move did not reach the server. Try again.");
  else warn("The reply to your move was lost. This is the table now.");
}

async function play(move) {
  if (controls.inert) return;
  const focused = document.activeElement;
  const turn = controls.dataset.turn;
  controls.inert = true;
  warn("");
  try {
    const page = await parse(await post(location.pathname, { turn: Number(turn), move }));
    if (move !== "?") await catchUp(page);
    swap(page, move === "?" ? "#hint" : ":is(#scene, #controls, #hint, #story)");
    if (move === "?") $("#hint").scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (error.status && error.status !== 409) warn(error.message);
    else await recover(turn, move, error);
  }
  followStory();
  if (controls.dataset.turn !== turn) {
    if ($("#next")) $("#scene").scrollIntoView({ block: "nearest" }); // typing may have scrolled
    await letRead();
  }
  controls.inert = false;
  // A move's button does not keep the focus: one Enter too many must not play it again.
  const kept = focused.isConnected && focused !== document.body;
  (kept ? focused : $("#next"))?.focus({ preventScroll: true });
  document.activeElement.select?.(); // a refused amount is typed over
}

// A press counts from when it began. So one that is held, or was queued, cannot reach a new decision.
addEventListener("pointerdown", (event) => (pressedAt = event.timeStamp), true);

function cancel(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

controls.addEventListener(
  "click",
  (event) => {
    if (event.detail > 0 && pressedAt < readyAt) cancel(event); // `detail` is 0 without a pointer
  },
  true,
);

addEventListener(
  "keydown",
  (event) => {
    const held = event.repeat && event.key === "Enter";
    const queued = !controls.inert && event.timeStamp < readyAt;
    if (held || queued) cancel(event);
  },
  true,
);

function followStory() {
  $("#story").scrollTop = $("#story").scrollHeight;
}

// A key with no button says so, as at the terminal.
addEventListener("keydown", (event) => {
  const move = MOVES[event.key?.toLowerCase()];
  if (!move || event.defaultPrevented || event.repeat || isTyping(event) || controls.inert) return;
  warn($("#next") ? "The hand is over." : `You cannot ${move} now.`);
});

// The slider is logarithmic, since most bets are far smaller than the stack.
function limits() {
  const { least, most } = $("#slider").dataset;
  return [Number(least), Number(most)];
}

function sliderSize() {
  const [least, most] = limits();
  const share = $("#slider").valueAsNumber / 100;
  if (share === 0 || share === 1) return share ? most : least;
  const round = Number((least * (most / least) ** share).toPrecision(2));
  return Math.min(Math.max(Math.round(round), least), most);
}

function showSize(moveSlider) {
  const text = $("#amount").value.trim();
  const size = /^\d+$/.test(text) ? Number(text) : null;
  const [least, most] = limits();
  $("#size").textContent = size === null ? text || "…" : size.toLocaleString("en");
  $("#slider").ariaValueText = text;
  if (moveSlider && size) $("#slider").value = (100 * Math.log(size / least)) / Math.log(most / least);
}

controls.addEventListener("input", ({ target }) => {
  if (target.id === "slider") $("#amount").value = sliderSize();
  showSize(target.id !== "slider");
});

controls.addEventListener("click", ({ target }) => {
  const { move, size } = target.closest("button")?.dataset ?? {};
  if (move) play(move);
  if (size) {
    $("#amount").value = size;
    showSize(true);
  }
});

controls.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = $("#amount").value.trim();
  // A bare number is a total, as the button says, whatever the house rules make of it.
  play(`${$("#raise").value} ${/^[\d,]*$/.test(text) ? "to " : ""}${text}`);
});

for (const type of ["keydown", "pointerdown"]) {
  addEventListener(type, () => {
    hurry = true;
    wake();
  });
}

$("#leave").addEventListener("click", async () => {
  const cost = $("#next") ? "Its hands are kept." : "That folds your hand.";
  if (!confirm(`Leave this game? ${cost}`)) return;
  try {
    await request(location.pathname, { method: "DELETE" });
    location.assign("/play");
  } catch (error) {
    warn(error.message);
  }
});

followStory();
await letRead(); // the press that opened this page may have a second half, too
controls.inert = false;
