// When a new state reaches the screen: at once, or after its dice have tumbled. Sound and buzz too.

import { playSound } from "/receiver/sound.js";
import { call } from "./api.js";
import { isComputersTurn, isHost, isMyTurn, page, redraw } from "./page.js";

const TUMBLE_MS = 600; // as on the TV
const BUZZ_MS = [120, 60, 120];
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

let landing = null; // the timer that ends the tumble

export const hasMotion = (state) => state.settings.motion && !prefersStill.matches;

const tumbles = (state) => hasMotion(state) && !state.real_dice;

/** Calls the API to change the table, and shows the state that it answers with. */
export async function change(method, path, body, signal) {
  const state = await call(method, path, body, signal);
  // With an equal seq, what came by the socket is at least as fresh.
  if (state.seq > page.state?.seq) receive(state);
  return state;
}

export function receive(state) {
  const before = page.state;
  page.state = state;
  const isNews = before !== null && state.seq > before.seq;
  const isRoll = isNews && state.throw === state.seq;
  const isOurs = isNews && (page.moving || (isHost() && isComputersTurn(before)));
  if (isRoll && isOurs && !state.real_dice) sound("roll");
  if (isRoll && tumbles(state)) {
    // Fast play never queues: a throw that is still in the air lands now.
    if (landing) show(before, false);
    clearTimeout(landing);
    // Once the game is over, the view's player is the winner.
    page.tumble = { dice: state.dice, by: state.over ? before.turn : state.view.player };
    landing = setTimeout(() => land(isOurs), TUMBLE_MS);
  } else if (!landing) {
    show(state, isOurs);
  }
  redraw();
}

/** Sets the dice moving as Roll is pressed, before the table has answered. */
export function startTumble(state) {
  if (!tumbles(state)) return;
  const { count, sides } = state.view.throw;
  const dice = state.dice.map((die) => ({ ...die, thrown: die.status === "live" }));
  const goesOn = dice.filter((die) => die.thrown).length === count;
  page.tumble = {
    dice: goesOn ? dice : Array(count).fill({ sides, thrown: true }),
    by: state.turn,
  };
}

/** Ends a tumble for which no roll came. */
export function dropTumble() {
  if (!landing) page.tumble = null;
}

function land(isOurs) {
  landing = page.tumble = null;
  show(page.state, isOurs);
  redraw();
}

function show(state, isOurs) {
  const before = page.shown;
  page.shown = state;
  if (!before) return;
  if (state.game_id !== before.game_id) page.settingUp = false;
  if (isOurs && state.view?.moment && momentKey(state) !== momentKey(before)) {
    sound(state.view.moment.kind);
  }
  if (isMyTurn(state) && (state.turn !== before.turn || state.game_id !== before.game_id)) {
    navigator.vibrate?.(BUZZ_MS);
  }
}

/** Equal for as long as it is the same moment. */
export const momentKey = (state) => `${state.throw} ${state.view?.moment?.text}`;

/** One voice in the room: the TV's if it has one, or else the mover's (for a computer, the host's). */
function sound(name) {
  const { settings, tv } = page.state;
  const tvIsHeard = tv.status === "showing" && tv.route !== "image";
  if (settings.sound && !tvIsHeard) playSound(name);
}
