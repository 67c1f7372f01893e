// Lets one key answer a question, and shows that a program is running. The pages work without it.

// A key that was pressed for the last page must not answer this one.
const READING_TIME = 500;
const openedAt = performance.now();

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, textarea");
  const isEarly = performance.now() - openedAt < READING_TIME;
  if (isTyping || isEarly || event.repeat || event.ctrlKey || event.altKey || event.metaKey) {
    return;
  }
  const buttons = [...document.querySelectorAll("[data-key]")];
  const button = buttons.find((it) => it.dataset.key === event.key.toLowerCase());
  if (button) {
    event.preventDefault();
    button.matches("input") ? focusOn(button) : button.click();
  }
});

document.addEventListener("submit", (event) => {
  if (event.submitter?.name === "run") {
    event.submitter.textContent = "Running…";
  }
});

function focusOn(field) {
  field.closest("details")?.setAttribute("open", "");
  field.focus();
}
