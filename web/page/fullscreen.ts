// The full screen. Where a browser has none to give, as on an iPhone, it is the whole window.

/** Returns the switch. */
export function fullScreen(stage: HTMLElement): () => void {
  const fill = (isFull: boolean) => stage.classList.toggle("full", isFull);
  document.addEventListener("fullscreenchange", () => fill(document.fullscreenElement === stage));
  addEventListener("keydown", ({ key }) => key === "Escape" && fill(false));
  return () => {
    const isFull = fill(!stage.classList.contains("full"));
    if (isFull && document.fullscreenEnabled) stage.requestFullscreen().catch(() => {});
    else if (document.fullscreenElement) void document.exitFullscreen();
  };
}
