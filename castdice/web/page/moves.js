// Sends this page's moves, one at a time, and takes a double tap as one.

import { Refusal } from "./api.js";
import { isHost, mayPlay, page, redraw } from "./page.js";
import { change, dropTumble, startTumble } from "./show.js";

const DOUBLE_TAP_MS = 400;
const ANSWER_WITHIN_MS = 8000;

// Moves that the table has yet to answer. `moveIn(state)` gives the move to make in that state, if
// there is one; `seen` was on screen when it was asked for; `sentIn` is the seq that it went with.
let waiting = [];
let pressedAt = -Infinity;
let selection = null; // the line of the score card that waits to be confirmed

export const isRoll = (offer) => offer.move.move === "roll";

export const fillsLine = (offer) => offer.line !== undefined;

/** The offers that belong in the score card. None while the dice are in the air. */
export const boxOffers = () => (page.tumble ? [] : page.shown.view.offers.filter(fillsLine));

export function selectedOffer() {
  const isCurrent = selection?.seq === page.shown.seq && mayPlay(page.shown);
  return isCurrent ? boxOffers().find((offer) => offer.line === selection.line) : undefined;
}

export function select(offer) {
  selection = offer && { line: offer.line, seq: page.shown.seq };
  noteOtherInput();
  redraw();
}

/** Something else was tapped or typed, so the next press is no second half of a double tap. */
export function noteOtherInput() {
  pressedAt = -Infinity;
}

export function tapDie(position) {
  if (page.tumble || !mayPlay(page.shown) || !page.shown.dice[position]?.tap) return;
  noteOtherInput();
  return send({
    isKeep: true,
    moveIn: ({ dice }) => dice[position]?.tap && { move: "keep", positions: dice[position].tap },
  });
}

export const mayUndo = ({ undo }) =>
  undo !== null && (isHost() || (undo.phone !== null && undo.phone === page.me.phone));

/**
 * Makes a button's move. All buttons share the pause, because the second half of a double tap
 * lands on whichever button has taken the place of the first.
 */
export function press(move) {
  const now = performance.now();
  if (page.tumble || now - pressedAt < DOUBLE_TAP_MS) return;
  pressedAt = now;
  return send({ isKeep: false, moveIn: () => move });
}

async function send(entry) {
  // Keeps apart, nothing is queued behind a move whose outcome has yet to be seen.
  if (waiting.some(({ isKeep, sentIn }) => !isKeep && page.shown.seq <= sentIn)) return;
  waiting.push({ ...entry, seen: page.shown, sentIn: Infinity });
  if (page.moving) return;
  page.moving = true;
  try {
    // Each move is made in the state that was on screen, or that our own last move led to.
    for (let state = page.shown; waiting.length; waiting.shift()) {
      const [next] = waiting;
      if (next.seen.seq > state.seq) state = next.seen;
      next.sentIn = state.seq;
      const move = next.moveIn(state);
      if (move) state = await post(move, state);
    }
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "stale")) throw error;
  } finally {
    waiting = [];
    page.moving = false;
    dropTumble();
  }
}

function post(move, state) {
  if (move.move === "roll" && state.view.throw) startTumble(state);
  redraw();
  const patience = new AbortController();
  setTimeout(() => patience.abort(), ANSWER_WITHIN_MS);
  return change("POST", "/api/moves", { ...move, seq: state.seq }, patience.signal);
}
