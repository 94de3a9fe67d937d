// Switches between the views, and follows links.

import { Check } from "./check.ts";
import { byId, darkScheme, list } from "./dom.ts";
import { Explore } from "./explore.ts";
import { linked } from "./settings.ts";
import { offer } from "./takeaway.ts";
import type { View } from "./view.ts";

// Both views have these menus.
for (const menu of document.querySelectorAll<HTMLSelectElement>("select:empty")) {
  menu.append(byId(`${menu.name}-options`, HTMLTemplateElement).content.cloneNode(true));
}

const changed = () => offer(current);
// A file that is dropped anywhere gets checked.
const check: View = new Check(changed, () => enter(check));
const views = [check, new Explore(changed)];
let current = check;

function enter(view: View): void {
  current = view;
  for (const { name, root } of views) {
    root.hidden = name !== view.name;
    byId(`to-${name}`, HTMLElement).ariaCurrent = root.hidden ? null : "page";
  }
  view.refresh();
}

/** A link that names only a view finds it as it was left. */
function follow(): void {
  const { view: name, ...settings } = linked();
  const view = views.find((view) => view.name === name) ?? check;
  const hasSettings = Object.keys(settings).length > 0;
  list(byId("link-problems", HTMLElement), hasSettings ? view.restore(settings) : []);
  enter(view);
}

for (const view of views) view.restore({});
for (const form of document.forms) form.onsubmit = () => false;
// The address may already be that of the tab, after a file was dropped on the other one.
for (const view of views) byId(`to-${view.name}`, HTMLElement).onclick = () => enter(view);
darkScheme.onchange = () => current.refresh();
addEventListener("hashchange", follow);
document.body.classList.add("running");
follow();
