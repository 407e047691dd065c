"""The HTTP API, the sockets, and who may use them."""
