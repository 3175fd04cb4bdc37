import { $, $$, post, request, warn } from "./site.js";

const form = $("#new-game");
const mostBots = () => Number(form.game.selectedOptions[0].dataset.most);

function chosen() {
  const copies = (input) => Math.min(Math.max(input.valueAsNumber | 0, 0), mostBots() + 1);
  return $$("[data-bot]").flatMap((input) => Array(copies(input)).fill(input.dataset.bot));
}

function count() {
  const bots = chosen().length;
  const most = mostBots();
  for (const input of $$("[data-bot]")) {
    input.max = most;
    input.closest("li").classList.toggle("chosen", input.valueAsNumber > 0);
  }
  const range = most === 1 ? "1 opponent" : `1 to ${most} opponents`;
  const fits = bots > 0 && bots <= most;
  $("#seated").value = fits ? `${bots + 1} seats` : `Choose ${range}`;
  $(".primary", form).disabled = !fits;
}

form.addEventListener("input", count);
addEventListener("pageshow", count);

form.addEventListener("click", ({ target }) => {
  if (!target.dataset.step) return;
  $("input", target.parentNode).stepUp(Number(target.dataset.step));
  count();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  $(".primary", form).disabled = true;
  $("#seated").value = "Dealing…";
  try {
    const wish = { bots: chosen(), game: form.game.value, name: form.person.value };
    location.assign((await (await post("/play", wish)).json()).url);
  } catch (error) {
    warn(error.message);
    count();
  }
});

for (const button of $$("[data-leave]")) {
  button.addEventListener("click", () => {
    if (!confirm("Leave this game? Its finished hands are kept.")) return;
    request(button.dataset.leave, { method: "DELETE" }).then(
      () => location.reload(),
      (error) => warn(error.message),
    );
  });
}
