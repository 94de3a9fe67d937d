// The full screen. Where a browser has none to give, as on an iPhone, it is the whole window.

/** Returns the switch. */
export function fullScreen(stage: HTMLElement): () => void {
  const fill = (isFull: boolean) => {
    stage.classList.toggle("full", isFull);
    if (isFull && document.fullscreenEnabled) stage.requestFullscreen().catch(() => {});
    else if (document.fullscreenElement) void document.exitFullscreen();
  };
  document.addEventListener("fullscreenchange", () => document.fullscreenElement ?? fill(false));
  addEventListener("keydown", ({ key }) => key === "Escape" && fill(false));
  // Back may lead to the other view.
  new ResizeObserver(() => stage.offsetWidth === 0 && fill(false)).observe(stage);
  return () => fill(!stage.classList.contains("full"));
}
