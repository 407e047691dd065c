// The registered Web Receiver: pictures come in parts over the Cast connection, because an https
// page may not reach into the home's network.

/* global cast */

import { showPicture } from "./picture.js";
import { reportViewing } from "./viewing.js";

const NAMESPACE = "urn:x-cast:org.castdice.picture";

const context = cast.framework.CastReceiverContext.getInstance();
const { EventType, MessageType } = cast.framework.system;
const offline = document.getElementById("offline");
let daemon = null; // the id of the sender whose picture this is
let parts = [];

const noteShown = reportViewing((message) => {
  if (daemon) context.sendCustomMessage(NAMESPACE, daemon, message);
});

async function receivePart({ senderId, data: message }) {
  if (message.part === 0) {
    daemon = senderId;
    parts = [];
  }
  if (senderId !== daemon || message.part !== parts.length) return;
  parts.push(fromBase64(message.data));
  if (parts.length < message.parts) return;
  offline.hidden = true;
  if (await showPicture(new Blob(parts, { type: "image/jpeg" }))) noteShown(message.picture);
}

function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

context.addCustomMessageListener(NAMESPACE, receivePart);
context.addEventListener(EventType.SENDER_DISCONNECTED, ({ senderId }) => {
  if (senderId !== daemon) return;
  daemon = null;
  offline.hidden = false;
});
context.start({
  customNamespaces: { [NAMESPACE]: MessageType.JSON },
  disableIdleTimeout: true, // which otherwise closes any app that plays no media
  skipPlayersLoad: true,
  statusText: "castdice",
});
