// What this page knows, and the one way in which it is drawn again.

const COMPLAINT_MS = 15_000;

export const page = {
  me: null, // { role, phone }, once we are let in
  rules: [],
  state: null, // the newest state of the table
  shown: null, // the state on screen: it lags behind while dice tumble
  tumble: null, // { dice, by } while they do
  moving: false, // a move of ours is on its way
  offline: false,
  settingUp: false, // the host is choosing the next game
  problem: null, // why the last thing that was tried did not work
};

export const isHost = () => page.me?.role === "host";
export const isPhone = () => page.me?.role === "phone";

export const mySeats = (state) =>
  state.seats.filter((seat) => isPhone() && seat.phone === page.me.phone);

export const isMyTurn = (state) => mySeats(state).some((seat) => seat.name === state.turn);

export const isComputersTurn = (state) =>
  state.seats.some((seat) => seat.computer && seat.name === state.turn);

/** Whether to offer the moves here. The table has the last word. */
export function mayPlay(state) {
  if (!state.view || state.over || isComputersTurn(state)) return false;
  return isHost() || (state.turn === null ? mySeats(state).length > 0 : isMyTurn(state));
}

export const colorOf = (state, name) =>
  state.players.find((player) => player.name === name)?.color ?? "";

let paint = () => {};
let isPaintDue = false;
let complaint = null;

export function paintWith(painter) {
  paint = painter;
}

export function complain(message) {
  page.problem = message;
  clearTimeout(complaint);
  complaint = setTimeout(() => {
    page.problem = null;
    redraw();
  }, COMPLAINT_MS);
}

export function redraw() {
  if (isPaintDue) return;
  isPaintDue = true;
  queueMicrotask(() => {
    isPaintDue = false;
    paint();
  });
}
