// Stands in for Google's receiver SDK: the few calls that receiver/app.js makes, with their rules.
// The fake TV drives it through `castPlatform`, and hears from it through `castPlatformSend`.

const messageListeners = new Map();
const eventListeners = new Map();

window.castPlatform = {
  options: null,
  deliver(namespace, senderId, data) {
    messageListeners.get(namespace)({ type: "message", senderId, data });
  },
  disconnect(senderId) {
    eventListeners.get("senderdisconnected")?.({ senderId, reason: "unknown" });
  },
};

const context = {
  addCustomMessageListener(namespace, listener) {
    if (!namespace.startsWith("urn:x-cast:")) throw new Error(`Invalid namespace ${namespace}`);
    messageListeners.set(namespace, listener);
  },
  addEventListener(type, listener) {
    eventListeners.set(type, listener);
  },
  sendCustomMessage(namespace, senderId, data) {
    if (!window.castPlatform.options?.customNamespaces[namespace]) {
      throw new Error(`${namespace} was not declared at the start`);
    }
    window.castPlatformSend(namespace, senderId, data);
  },
  start(options) {
    window.castPlatform.options = options;
  },
};

window.cast = {
  framework: {
    CastReceiverContext: { getInstance: () => context },
    system: {
      EventType: { SENDER_DISCONNECTED: "senderdisconnected" },
      MessageType: { JSON: "JSON" },
    },
  },
};
