"""The editor in the browser. Its text is served by the language server, and all else by the `Desk`.

`server.py` runs both for `trampel edit`, and `bridge.py` runs them in the web workers of a published site.
"""
