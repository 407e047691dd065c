// The host's controls for who sits at the table, and from which phone.

import { act, Remote } from "./api.js";
import { askFirst, closeDialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { settingSwitch } from "./menu.js";
import { page } from "./page.js";
import { computerButtons, joiningHelp } from "./setup.js";
import { change } from "./show.js";
import { button, playerName, signButton, textForm, whenLoaded } from "./widgets.js";

export function openSeats() {
  const host = new Remote("/api/host");
  // Phones come and go without a new seq, so every state counts.
  openDialog("Players and phones", () => whenLoaded(host, page.state, seatControls));
}

const isMidGame = () => page.state.view !== null && !page.state.over;

function seatControls(info) {
  return [
    h(
      "ol.roster.seats",
      page.state.seats.map((seat, place) => seatRow(seat, place, info.phones)),
    ),
    textForm(isMidGame() ? "Someone for the next game" : "Type a name", "Add", add),
    computerButtons((name) => change("POST", "/api/seats", { name })),
    h("h3", "Joining"),
    !page.state.settings.locked && [
      joiningHelp(info),
      settingSwitch("inviting", "Show the large QR code on the TV"),
    ],
    settingSwitch("locked", "Lock the table: nobody new can join or watch"),
    h("div.buttons", button("Change the code", changeCode, { class: "quiet" })),
  ];
}

function seatRow(seat, place, phones) {
  const isLast = place === page.state.seats.length - 1;
  return h(
    "li",
    { key: seat.id },
    playerName(seat),
    isMidGame() && !seat.playing && h("span.badge", "next game"),
    h(
      "span.tools",
      seat.computer ? h("span.badge", "computer") : phoneChoice(seat, phones),
      button("Rename", () => rename(seat), { class: "quiet", "aria-label": `Rename ${seat.name}` }),
      signButton("↑", `Move ${seat.name} up`, () => swap(place, place - 1), {
        disabled: place === 0,
      }),
      signButton("↓", `Move ${seat.name} down`, () => swap(place, place + 1), { disabled: isLast }),
      signButton("×", `Remove ${seat.name}`, () => remove(seat)),
    ),
  );
}

function phoneChoice(seat, phones) {
  const choice = ({ id, label, online }) => {
    const name = label ? `${label}’s phone` : `Phone ${id}`;
    return h("option", { key: id, value: id }, online ? name : `${name} (away)`);
  };
  const handOver = ({ target }) =>
    change("PUT", `/api/seats/${seat.id}/phone`, { phone: Number(target.value) || null });
  const isKnown = phones.some(({ id }) => id === seat.phone);
  return (
    phones.length > 0 &&
    h(
      "select",
      {
        "aria-label": `${seat.name} plays from`,
        value: isKnown ? seat.phone : "",
        onchange: act(handOver),
      },
      h("option", { value: "" }, "Laptop only"),
      phones.map(choice),
    )
  );
}

async function add(name, field) {
  await change("POST", "/api/seats", { name });
  field.value = "";
}

function swap(one, other) {
  const order = page.state.seats.map(({ id }) => id);
  [order[one], order[other]] = [order[other], order[one]];
  return change("PUT", "/api/seats", { order });
}

function rename({ id, name }) {
  const save = (typed) => change("PUT", `/api/seats/${id}/name`, { name: typed }).then(closeDialog);
  const mounted = (field) => {
    field.focus();
    field.select();
  };
  openDialog(`Rename ${name}`, () => textForm("New name", "Save", save, { value: name, mounted }));
}

function remove({ id, name, playing }) {
  const leave = () => change("DELETE", `/api/seats/${id}`);
  if (!isMidGame() || !playing) return leave();
  return askFirst(`Remove ${name}?`, `The game goes on without ${name}.`, "Remove", leave);
}

const changeCode = () =>
  askFirst(
    "Change the code?",
    "Phones that have a seat stay, and so does the TV that you are casting to. Everyone else needs the new code.",
    "Change it",
    () => change("POST", "/api/code"),
  );
