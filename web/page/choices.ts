// Which of Explore's choices are on offer. One is not if the others leave it no use, or if it would
// take the figure past the library's limit of 10,000 frames.

import { byId } from "./dom.ts";
import type { Form } from "./form.ts";
import type { Settings } from "./protocol.ts";

/** Holes has a step for each cell, and 128×128 has 16,384 cells. */
const LARGEST_N_FOR_HOLES = 6;
/** Motion adds up to 40 frames to each step, so it fits the long sequences only up to this n. */
const LARGEST_N_WITH_MOTION = { calls: 4, holes: 5, everyLevel: 5 };

const motionNote = byId("no-motion", HTMLElement);

/** Returns a link's settings with the largest size on offer, if they ask for one beyond it. */
export function withinLimits(settings: Settings): Settings {
  const isTooLarge = settings.sequence === "holes" && Number(settings.n) > LARGEST_N_FOR_HOLES;
  return isTooLarge ? { ...settings, n: `${LARGEST_N_FOR_HOLES}` } : settings;
}

/** Disables the fields that are not on offer. The form's settings then leave those out. */
export function offerChoices(form: Form): void {
  const disable = (selector: string, isDisabled: boolean) => {
    for (const field of form.root.querySelectorAll(selector)) {
      field.toggleAttribute("disabled", isDisabled);
    }
  };
  const { n = "3", sequence = "proof" } = form.changes;
  for (const part of form.root.querySelectorAll<HTMLFieldSetElement>("[data-for]")) {
    part.disabled = !part.dataset.for?.split(" ").includes(sequence);
    part.hidden = part.disabled;
  }
  disable("[name=depth], [name=explode]", form.settings.zoom === "1");
  disable("[name=sequence][value=holes]", Number(n) > LARGEST_N_FOR_HOLES);
  disable(`[name=n] [value="${LARGEST_N_FOR_HOLES + 1}"]`, sequence === "holes");

  const isTooLong = Number(n) > largestNWithMotion(sequence, form.settings.depth);
  disable("[name=motion]", isTooLong);
  motionNote.hidden = !isTooLong;
}

function largestNWithMotion(sequence: string, depth: string | undefined): number {
  if (sequence === "calls" || sequence === "holes") return LARGEST_N_WITH_MOTION[sequence];
  return depth === "all" ? LARGEST_N_WITH_MOTION.everyLevel : Number.POSITIVE_INFINITY;
}
