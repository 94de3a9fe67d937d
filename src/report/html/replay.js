// Keeps the line that runs in view, as the player shows and hides the lines' marks.

const source = /** @type {HTMLElement} */ (document.querySelector("#source"));

function follow() {
  const line = source.querySelector('.now:not([style*="none"])')?.parentElement;
  if (!line) return;
  const above = line.offsetTop - source.scrollTop;
  if (above < line.offsetHeight || above > source.clientHeight - 2 * line.offsetHeight) {
    source.scrollTop = line.offsetTop - source.clientHeight / 3;
  }
}

new MutationObserver(follow).observe(source, { subtree: true, attributeFilter: ["style"] });
