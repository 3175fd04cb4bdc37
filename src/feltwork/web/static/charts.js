// Walks the lines before the flop. The form is an ordinary one, so that a refusal shows beside it.
import { followWalks } from "./site.js";

followWalks();

// Another table has other seats and sizes, so its line starts again.
addEventListener("change", ({ target }) => {
  if (target.name === "line") return;
  target.form.elements.line.value = "";
  target.form.requestSubmit();
});
