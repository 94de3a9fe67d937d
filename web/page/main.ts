// Ties the state to the views and to the history.

import { Check } from "./check.ts";
import { byId, list } from "./dom.ts";
import { Explore } from "./explore.ts";
import { History } from "./history.ts";
import { link } from "./link.ts";
import { OPENING, Store, type ViewName } from "./state.ts";
import { offer } from "./takeaway.ts";
import { connectUndo, showUndo } from "./undo.ts";
import { darkScheme, type View } from "./view.ts";

// Both views have these menus.
for (const menu of document.querySelectorAll<HTMLSelectElement>("select:empty")) {
  menu.append(byId(`${menu.name}-options`, HTMLTemplateElement).content.cloneNode(true));
}

const past = new History();
const store = new Store(past.arrive(OPENING));
const offerCurrent = () => offer(views[store.state.view], store.state);
const views: Record<ViewName, View> = {
  check: new Check(store, offerCurrent),
  explore: new Explore(store, offerCurrent),
};
const tabs = (["check", "explore"] as const).map((view) => {
  const tab = byId(`to-${view}`, HTMLAnchorElement);
  tab.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (view !== store.state.view) store.change({ view });
  };
  return { view, tab };
});

function render(): void {
  const { state } = store;
  for (const { view, tab } of tabs) {
    views[view].root.hidden = view !== state.view;
    tab.ariaCurrent = view === state.view ? "page" : null;
    tab.href = link({ ...state, view });
  }
  const refusals = views[state.view].show(state);
  list(byId("problems", HTMLElement), [...(state.problems ?? []), ...refusals]);
  showUndo(store);
  offerCurrent();
}

store.onchange = (continues) => {
  past.record(store.state, continues);
  render();
};
darkScheme.onchange = render;
addEventListener("popstate", () => {
  store.restore(past.arrive(store.state));
  render();
});
connectUndo(store);
render();
document.body.classList.add("running");
