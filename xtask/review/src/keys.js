// Lets one key answer a question, and guards what was typed. The pages work without it.

// A key that was pressed for the last page must not answer this one.
const READING_TIME = 500;
// Nor must a letter of a word. So a key waits this long for another to follow,
const NEXT_LETTER_TIME = 250;
// and counts only after a pause of this length.
const PAUSE = 1500;

let deafUntil = performance.now() + READING_TIME;
let pending = null;
let hasUnsavedText = false;

document.addEventListener("keydown", (event) => {
  const isForSomethingElse = event.ctrlKey || event.altKey || event.metaKey || event.key.length > 1;
  if (isForSomethingElse || event.repeat || event.target.matches("input, textarea")) {
    return;
  }
  const controls = [...document.querySelectorAll("[data-key]")];
  const control = controls.find((it) => it.dataset.key === event.key.toLowerCase());
  const isAlone = performance.now() >= deafUntil;
  clearTimeout(pending);
  deafUntil = performance.now() + PAUSE;
  if (control?.matches("input")) {
    event.preventDefault();
    control.focus();
  } else if (control && isAlone) {
    pending = setTimeout(() => control.click(), NEXT_LETTER_TIME);
  }
});

// A new mark replaces the old one, and is not typed into it.
document.addEventListener("focusin", (event) => {
  if (event.target.name === "mark") {
    event.target.select();
  }
});

document.addEventListener("input", (event) => {
  hasUnsavedText ||= event.target.matches("input");
});

window.addEventListener("beforeunload", (event) => {
  if (hasUnsavedText) {
    event.preventDefault();
  }
});

document.addEventListener("submit", (event) => {
  hasUnsavedText = false;
  if (event.submitter?.name === "run") {
    event.submitter.textContent = "Running…";
  }
});
