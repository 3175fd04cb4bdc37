import { $, request, visit } from "./site.js";

const drop = $("#drop");
const limit = Number(drop.dataset.limit);
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function add(parent, tag, text) {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}

function tellRest(row, number, noun) {
  if (number) add(row, "small", `And ${count(number, `more ${noun}`)}. \`feltwork import --json\` lists them.`);
}

async function upload(file) {
  const row = add($("#uploads"), "li", `${file.name}: importing…`);
  try {
    if (file.size > limit) {
      throw new Error(`This is over ${limit / 1e6} MB. Use \`feltwork import\` for it.`);
    }
    await file.slice(0, 1).arrayBuffer().catch(() => {
      throw new Error("This cannot be read. If it is a folder, zip it or drop its files.");
    });
    const url = `/imports?${new URLSearchParams({ name: file.name })}`;
    const done = await (await request(url, { method: "POST", body: file })).json();
    const parts = [`${count(done.imported, "hand")} imported`];
    if (done.corrected) parts.push(`${done.corrected.toLocaleString("en")} corrected`);
    if (done.duplicates) parts.push(`${done.duplicates.toLocaleString("en")} already there`);
    if (done.skipped_count) parts.push(`${done.skipped_count.toLocaleString("en")} skipped`);
    if (done.ignored_count) parts.push(`${count(done.ignored_count, "file")} passed over`);
    row.textContent = `${file.name}: ${parts.join(", ")}.`;
    row.className = done.skipped_count || done.notes.length ? "warning" : "done";
    for (const note of done.notes) add(row, "small", note);
    for (const skip of done.skipped) add(row, "small", `${skip.file}:${skip.line}: ${skip.reason}`);
    tellRest(row, done.skipped_count - done.skipped.length, "skip");
    for (const name of done.ignored) add(row, "small", `${name}: not a hand history.`);
    tellRest(row, done.ignored_count - done.ignored.length, "file");
  } catch (error) {
    row.textContent = `${file.name}: ${error.message}`;
    row.className = "warning";
  }
}

async function uploadAll(files) {
  for (const file of files) await upload(file);
  await visit("/players");
}

$("input", drop).addEventListener("change", ({ target }) => {
  uploadAll([...target.files]);
  target.value = "";
});

// Anywhere on the page, since a near miss would open the file in place of it.
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    event.preventDefault();
    drop.classList.toggle("over", type === "dragover");
    if (type === "drop") uploadAll([...event.dataTransfer.files]);
  });
}
