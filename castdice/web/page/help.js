// How to play.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

export const openHowToPlay = ({ title, how_to_play }) =>
  openDialog(`How to play ${title}`, () =>
    h(
      "ul.rules",
      how_to_play.map((rule) => h("li", rule)),
    ),
  );
