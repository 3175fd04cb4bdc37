// What every page shares. The server writes all markup: scripts only move it, or set plain text.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

export function warn(text) {
  $("#alert").textContent = text;
}

/** The response, or an Error with the server's own words and status. */
export async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer. Is `feltwork web` still running?");
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error ?? `The server answered ${response.status}.`), {
    status: response.status,
  });
}

export function post(url, data) {
  const headers = { "Content-Type": "application/json" };
  return request(url, { method: "POST", headers, body: JSON.stringify(data) });
}

export async function parse(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** Takes each live part from `page`, and keeps the focus where it was. */
export function swap(page, selector = "[data-live]") {
  const focused = document.activeElement?.id;
  for (const fresh of $$(selector, page)) {
    const part = document.getElementById(fresh.id);
    part.replaceChildren(...fresh.childNodes);
    Object.assign(part.dataset, fresh.dataset);
  }
  document.title = page.title;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

let wanted = null;

/** Shows another address of the same page. While one loads, only the latest wish is kept. */
export async function visit(url) {
  const busy = wanted !== null;
  wanted = url;
  if (busy) return;
  try {
    do {
      url = wanted;
      swap(await parse(await request(url)));
      history.replaceState(null, "", url);
    } while (url !== wanted);
    warn("");
    dispatchEvent(new Event("visited"));
  } catch (error) {
    warn(error.message);
  }
  wanted = null;
}

/** A link with `data-walk` then changes only the live parts of the page. */
export function followWalks() {
  addEventListener("click", (event) => {
    const link = event.target.closest("a[data-walk]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit(link.href);
  });
}

export function isTyping(event) {
  const field = event.target.closest?.("select, input:not([type=range])");
  return Boolean(field) || event.ctrlKey || event.metaKey || event.altKey;
}

// A key presses, or moves to, the element that lists it in `data-key`.
addEventListener("keydown", (event) => {
  if (event.key === "Escape") event.target.blur?.();
  if (isTyping(event) || event.repeat) return;
  if (event.key === "Enter" && event.target.closest?.("a, button, summary, input")) return;
  const key = event.key?.toLowerCase();
  const element = $$("[data-key]").find((each) => each.dataset.key.split(" ").includes(key));
  if (!element || element.closest("[inert]")) return;
  event.preventDefault();
  if (element.matches("input")) {
    element.focus();
    element.select();
  } else {
    element.click();
  }
});

$("#alert").addEventListener("click", () => warn(""));
