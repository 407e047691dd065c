// The socket that brings each new state. It comes back by itself after sleep or lost Wi-Fi.

import { token } from "./api.js";
import { page, redraw } from "./page.js";
import { receive } from "./show.js";

const TOKEN_REFUSED = 4401;
const PING_AFTER_MS = 10_000;
const ANSWER_WITHIN_MS = 4000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

export function listen(onRefused) {
  let socket, timer, isNewSocket;
  let retryMs = FIRST_RETRY_MS;

  function after(ms, step) {
    clearTimeout(timer);
    timer = setTimeout(step, ms);
  }

  function hangUp() {
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function connect() {
    hangUp();
    isNewSocket = true;
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/events`);
    socket.onopen = () => socket.send(token.get());
    socket.onmessage = ({ data }) => hear(JSON.parse(data));
    socket.onclose = ({ code }) => (code === TOKEN_REFUSED ? stop() : lose());
    after(ANSWER_WITHIN_MS, lose);
  }

  function hear(message) {
    page.offline = false;
    retryMs = FIRST_RETRY_MS;
    after(PING_AFTER_MS, ping);
    if (message.pong) return;
    // The answer to a move can overtake the socket. A new socket's first word always stands,
    // since the daemon may have started afresh.
    if (isNewSocket || message.seq >= page.state.seq) receive(message);
    isNewSocket = false;
  }

  function ping() {
    socket.send(JSON.stringify({ ping: true }));
    after(ANSWER_WITHIN_MS, lose);
  }

  function lose() {
    hangUp();
    page.offline = true;
    redraw();
    after(retryMs, connect);
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  }

  // After sleep a phone's socket looks open and is dead.
  function wake() {
    if (!document.hidden) connect();
  }

  function stop() {
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", wake);
    removeEventListener("online", wake);
    onRefused();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  connect();
}
