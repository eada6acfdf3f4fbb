/** The tabs of the lists beside the tree. */

import { byId } from "../dom";

/** The panels, in the order of their tabs. */
const PANELS = ["search", "changes", "differences", "bytes"] as const;

/** One of them. */
export type Panel = (typeof PANELS)[number];

/** Brings one panel to the front. */
export function showPanel(wanted: Panel): void {
  for (const panel of PANELS) {
    byId(`${panel}-panel`).hidden = panel !== wanted;
    byId(`${panel}-tab`).ariaSelected = String(panel === wanted);
    byId(`${panel}-tab`).tabIndex = panel === wanted ? 0 : -1;
  }
}

/** Makes the tabs work by pointer and by arrow keys. */
export function connectTabs(onChosen: (panel: Panel) => void): void {
  const choose = (panel: Panel): void => {
    showPanel(panel);
    onChosen(panel);
  };
  PANELS.forEach((panel, position) => {
    byId(`${panel}-tab`).onclick = () => choose(panel);
    byId(`${panel}-tab`).onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = step && PANELS.at((position + step) % PANELS.length);
      if (!next) return;
      choose(next);
      byId(`${next}-tab`).focus();
    };
  });
}
